import torch
from transformers import AutoModelForCausalLM

from folkmoot_trainer.sharing import share_beginnings, tree_of

# A row that branches off, one that repeats another, one within another, one padded on the left, and a stranger.
IDS = torch.tensor(
    [[5, 6, 7, 8, 9], [5, 6, 3, 4, 0], [5, 6, 7, 8, 9], [5, 6, 7, 0, 0], [0, 5, 6, 3, 9], [9, 6, 7, 8, 9]]
)
MASK = (IDS > 0).long()


def test_each_distinct_beginning_is_computed_once():
    assert tree_of(IDS, MASK).lengths == [5, 2, 1, 5]


def test_sharing_changes_no_logit_and_no_gradient(base):
    def through(model, rows):
        logits = rows(model)
        logits.logsumexp(-1).sum().backward()
        return [logits, *(weight.grad for weight in model.parameters())]

    plain, shared = (AutoModelForCausalLM.from_pretrained(base) for _ in range(2))
    share_beginnings(shared)
    one_by_one = through(plain, lambda model: torch.cat([model(row[row > 0][None]).logits[0] for row in IDS]))
    together = through(shared, lambda model: model(input_ids=IDS, attention_mask=MASK).logits[IDS > 0])
    torch.testing.assert_close(together, one_by_one, atol=1e-4, rtol=1e-4)
