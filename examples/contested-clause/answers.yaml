# folkmoot assess answers.yaml --audit audit --out assessment
decision: Choose the wording of clause 7.3, on security updates (an invented case)
stakes: moderate
legal: advisory
reversibility: likely
affected: public
data: personal
appeal: full
notes:
  legal: The standard is voluntary, though two regulators intend to cite it.
  reversibility: The clause can be amended, but meters built to it stay in use for years.
  appeal: Any member may appeal to the technical board within thirty days.
