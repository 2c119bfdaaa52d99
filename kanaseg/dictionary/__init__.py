"""JMdict words: what a learner looks up."""
