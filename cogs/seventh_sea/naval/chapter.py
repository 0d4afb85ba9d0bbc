"""What ships and fleets add to the desk."""

from cogs.seventh_sea.chapter import Chapter

CHAPTER = Chapter()
