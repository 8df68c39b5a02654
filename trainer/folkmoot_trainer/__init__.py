"""Takes the gradient steps for `folkmoot train`, which supplies the data, the rewards and the evaluation."""
