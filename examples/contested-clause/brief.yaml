# A standards group rehearses a ballot: folkmoot run brief.yaml --out run
question: Should makers have to supply ten years of security updates for connected meters?
notice: The working group and its members are invented. Every seat is simulated.
background: [clause.md]
seats:
  - name: Large manufacturers
    persona: Makers of most meters, who oppose a ten-year duty and will not give up their signing keys.
  - name: Small manufacturers
    persona: Small firms who cannot afford years of updates, and want to declare their own period.
    private:
      - We could live with five years if escrow were cheap.
  - name: Utilities
    persona: Buyers who keep meters for fifteen years, and want updates for as long as possible.
  - name: Consumer groups
    persona: Speak for households, and want a fixed ten-year duty.
  - name: Security researchers
    persona: Find flaws in old meters, and want escrow so that others can patch them.
agenda:
  - survey: &survey
      considerations:
        - A meter must stay secure for as long as it is on the wall.
        - Makers cannot promise more than their chip vendors do.
        - Small firms must be able to afford the standard.
        - Signing keys should never leave the maker.
        - Households should not pay for early replacement.
      options: &wordings [Ten years, Declared period, Five years and escrow]
  - debate: { rounds: 1 }
  - survey: *survey
  - vote: { rule: schulze, options: *wordings }
