"""What a search has found.

`rows` gives each answer as every door shows it, `questions` says what applies and what matches, `progress`
keeps summaries in step, `conflicts` flags answers that clash, and `by_hand` holds what people do to answers.
"""
