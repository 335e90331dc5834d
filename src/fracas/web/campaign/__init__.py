"""The pages of a campaign, and the players' pages that go from one fight to the next."""
