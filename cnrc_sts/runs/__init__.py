"""Files through a model: streams, workers, the journal and outputs."""
