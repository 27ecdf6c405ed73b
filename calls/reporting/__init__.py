"""Results as people and monitors take them: the grid, files, receipts, reports, mail and vital signs."""
