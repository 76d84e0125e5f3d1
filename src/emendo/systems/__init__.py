"""Systems: anything that turns a batch of sentences into proposed edits."""
