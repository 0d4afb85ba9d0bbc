"""What ships and fleets add to a campaign."""

from rules.seventh_sea.chapter import Chapter

CHAPTER = Chapter()
