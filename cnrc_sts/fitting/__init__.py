"""Training, feature selection, output layers and ablation."""
