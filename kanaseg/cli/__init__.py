"""The commands that need no training code: kanaseg, kanaseg-eval and kanaseg-serve."""
