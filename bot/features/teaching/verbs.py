"""The verbs of this feature's own buttons."""

from bot.ui.buttons import Answer, ButtonVerb, Needs


class TeachingVerb(ButtonVerb):
    RULES = "rules"
    OTHER_LESSON = "lessonof"
    BEGIN_LESSON = "lessongo", Answer.HAND
    REVIEW_STEP = "step", Needs.TABLE
    TRY_AGAIN = "retry", Needs.TABLE, Answer.HAND
    TIP = "tip", Answer.APART
