"""A campaign's chronicle, rosters and graveyard as Markdown."""

import re

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign.expedition import codes
from woth_tui.campaign.journey import chronicle, ending
from woth_tui.campaign.roster import Roster
from woth_tui.game.view import plain
from woth_tui.games.catalogue import GAMES


def _as_text(found: re.Match[str]) -> str:
    word, following = found[0], found.string[found.end() : found.end() + 1]
    if "@" in word:
        return f"`{word}`"  # GitHub links an email address however it is escaped
    if word == ":" and following.strip():  # of a URL or an emoji's name
        return r"\:"
    return re.sub(r"[\\`*_\[\]<>|#&~$]|\.(?=\w)", r"\\\g<0>", word)


def escaped(text: str) -> str:
    """Names are the player's, and must not turn into links, tables, lists or HTML."""
    text = re.sub(r"[\w.+@-]+|[^\w\s]", _as_text, text)
    return re.sub(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])", r"\1\\\2", text)


def _paragraphs(text: str) -> list[str]:
    return [escaped(paragraph) for paragraph in text.splitlines()]


def _bullets(texts: list[str]) -> str:
    return "\n".join(f"- {escaped(text)}" for text in texts)


def _table(rules: Progression, force: Force) -> str:
    rows = [["Name", "What", "Level", "Battles", "Kills", "Has"], ["---"] * 6]
    for f in force.fighters:
        has = ", ".join([name for name, _ in rules.kit(f)] + [rules.explain(trait) for trait in f.traits])
        rows.append([escaped(str(cell)) for cell in (f.name, rules.title(f), f.level, f.battles, f.kills, has)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def markdown(rules: Progression, roster: Roster) -> str:
    definition = roster.definition
    about = f"{GAMES[definition.game].title}: {definition.name}, on {roster.difficulty.name}; {roster.progress}."
    about += f" Its land is {code}." if (code := codes.of(definition)) else ""
    blocks = [f"# {escaped(roster.name)}", escaped(about), "## Chronicle"]
    blocks += _paragraphs(roster.prologue)
    for chapter in chronicle.chapters(roster):
        blocks.append(re.sub(r"^(### \d+)\\", r"\1", f"### {escaped(plain(chapter.heading))}"))
        blocks += [*_paragraphs(chapter.briefing), *_paragraphs(chapter.story), _bullets(list(chapter.notes))]
    if roster.stage == "over":
        blocks += [f"### {escaped(ending.title(roster))}", *_paragraphs(ending.story(roster))]
        for side in roster.people or (0,):
            blocks.append(_bullets(list(map(plain, chronicle.summary(rules, roster, side)))))
            blocks += [f"#### {chronicle.FATES}", _bullets(list(map(plain, chronicle.fates(rules, roster, side))))]
            parts = [f"{part.points} for {part.what}" for part in ending.score(rules, roster, side)]
            blocks += [f"#### {chronicle.SCORE}", _bullets(parts)]
    for force in (force for force in roster.met if force.fighters):
        blocks += [f"## {escaped(force.name)}", _table(rules, force)]
        if force.key == definition.player or definition.league:
            for fighter in force.fighters:
                blocks += [f"### {escaped(fighter.name)}", _bullets([plain(spans) for spans in cards.history(fighter)])]
    graves = (
        f"- **{escaped(g.fighter.name)}**: {escaped(chronicle.obituary(rules, roster, g))}" for g in roster.graves
    )
    blocks += ["## Graveyard", "\n".join(graves) or chronicle.NO_GRAVES]
    return "\n\n".join(filter(None, blocks)) + "\n"
