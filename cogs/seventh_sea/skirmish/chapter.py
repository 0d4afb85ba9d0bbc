"""What skirmishes add to the desk."""

from cogs.seventh_sea.chapter import Chapter

CHAPTER = Chapter()
