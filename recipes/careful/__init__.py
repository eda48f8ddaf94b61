"""The stages that make the careful model, whose transformer is also the default model's teacher."""
