"""Phrases by which a speaker weakens, limits or takes back an answer."""

import re

from gate.judge.transcript.words import NEGATIVE_VERB, pattern

# A closing turn that says nothing else.
FAREWELL = re.compile(
    r"(?:\W*(?:ok(?:ay)?|thanks|thank you|you.re welcome|cheers))*(?:\W*(?:good)?bye)+(?: now)?\W*", re.I
)
# Anything that may open a correction; most uses are harmless.
CORRECTION = pattern(
    NEGATIVE_VERB,
    r"actually|sorry|wait|hang on|hold on|oh|ooh|ah|no|not|nope|rather|instead|i mean|but|though|"
    r"make (?:it|that)",
)
# Going back on something said earlier in the call.
LATE_CORRECTION = pattern(
    r"(?:scratch|scrap|strike|forget|ignore|disregard|cancel) (?:that|what|the|my|\w+day|tomorrow)",
    r"i (?:told|gave|said|read|quoted|misspoke|misread|lied?|was wrong|got (?:that|it|\w+) wrong|"
    r"spoke too soon)",
    r"i've (?:told|given|just (?:been|seen|noticed|checked|reali[sz]ed|remembered|heard|looked))|tell a lie",
    r"i (?:was|were|'ve been) (?:looking|reading|thinking)|shouldn't have said|take (?:that|it) back",
    r"my (?:mistake|bad|error|fault)|correction|correct (?:that|myself|something|what)|mistaken|mixed up|"
    r"muddled",
    r"after all|before you (?:go|hang)|(?:go|going|come|coming) back (?:to|on)|earlier|turns out|"
    r"second thoughts?",
    r"(?:just|'s|is) (?:told|telling|tells|handed|reminded|saying|said|shaking)|"
    r"just been (?:told|taken|filled)",
    r"wrong (?:\w+ )?(?:list|sheet|screen|line|page|day|week|one|patient|price|date|number|shelf)|"
    r"told you wrong",
    r"(?:last|old) (?:year's|week's|month's|price|list|sheet|rate)|out of date|change (?:that|it|the)",
    r"(?:oh|ooh|ah|no|but|and|sorry)\W+(?:wait|hang on|hold on)|(?:wait|hang on|hold on)\W+(?:no|sorry|"
    r"actually)",
)
# Taking back what was said a moment ago.
SELF_CORRECTION = pattern(
    r"sorry|no|nope|actually|wait|hang on|hold on|i mean|(?:or )?rather|make (?:it|that)|i lie|excuse me|"
    r"pardon",
    r"correction|scratch|instead|tell a lie|my mistake",
)
HEDGE = pattern(
    r"maybe|perhaps|possibly|probably|presumably|hopefully|apparently|supposedly|(?:un)?likely|might|"
    r"in theory",
    r"i(?:'d| would)? (?:think|believe|guess|reckon|suppose|assume|imagine|expect|presume|suspect|hope|"
    r"doubt|feel like)",
    r"(?:don't|do not) (?:think|believe)|(?:pretty|fairly|almost|quite) (?:sure|certain)|"
    r"may (?:be|have|not|well)",
    r"as far as i|to my knowledge|i want to say|at a guess|guessing|off the top of my head|from memory|"
    r"if i remember",
    r"(?:we're|we are|i'm) (?:hoping|aiming|shooting)|(?:supposed|meant) to|ought to|fingers crossed",
    r"with (?:any )?luck|all being well|hoping|pencil\w*|tentative(?:ly)?|provisional(?:ly)?",
)
# The speaker says outright that the answer must not be relied on.
DISCLAIMER = pattern(
    r"(?:don't|do not) (?:quote|hold) me|no promises|(?:can't|cannot|couldn't|won't|wouldn't) (?:\w+ )?"
    r"(?:promise|guarantee|swear|confirm|be (?:sure|certain)|say for (?:sure|certain|definite))",
    r"(?:don't|do not) (?:write|put) (?:that|it) down|not (?:been |yet )?(?:confirmed|definite|guaranteed)|"
    r"unconfirmed",
    r"(?:i )?(?:could|might|may) be wrong|(?:just|only) (?:a )?guess(?:ing)?|who knows|to be confirmed",
)
UNSURE = pattern(
    r"good question|can't find (?:any(?:one|body)|her|him)",
    r"(?:don't|do not|wouldn't) (?:really )?know|dunno|no (?:idea|clue)|not (?:\w+ ){0,2}(?:sure|certain)|"
    r"unsure",
    r"(?:can't|cannot|couldn't) (?:say|tell|see|remember|recall)|(?:have|need) to (?:check|ask|look|"
    r"find out|see)",
    r"(?:call|ring|get|come) (?:you )?back|let you know|haven't (?:checked|counted|looked)|"
    r"not (?:checked|counted)",
)
CONDITION = pattern(
    r"(?<!even )(?<!know )(?<!see )(?<!as )(?<!sure )(?<!check )if(?! (?:you (?:like|want|need|prefer|wish)|"
    r"you'd (?:still )?(?:like|prefer|rather)|that(?:'s| is)? (?:any|ok|okay|all|alright|helps|suits|works|"
    r"easier)|"
    r"i'm honest|need))",
    r"provided|providing|(?:as|so) long as|subject to|depend(?:s|ing|ent)?|unless|assuming|on condition|"
    r"only when",
    r"case by case|permitting|contingent",
)
NONE_LEFT = pattern(r"full|nothing|none|(?:been|just|has|'s) (?:taken|gone|filled|let|promised)|no longer")
