"""The careful model beside the default one and the transformers that users would otherwise run."""
