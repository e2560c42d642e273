"""Models from the Hugging Face Hub: download, conversion, encoders and static vectors."""
