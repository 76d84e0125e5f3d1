"""What the systems that translate a sentence into its correction share."""
