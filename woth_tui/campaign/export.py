"""A campaign's chronicle, rosters and graveyard as Markdown."""

import re

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign import pages
from woth_tui.campaign.journey import chronicle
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
    blocks = [f"# {escaped(roster.name)}", escaped(about), "## Chronicle"]
    blocks += _paragraphs(roster.prologue)
    for number, fought in enumerate(roster.log, 1):
        blocks.append(f"### {escaped(plain(chronicle.chapter(roster, number)))}".replace("\\.", ".", 1))
        blocks += [*_paragraphs(fought.briefing), *_paragraphs(fought.story), _bullets(list(fought.notes))]
    if roster.stage == "over":
        blocks += [f"### {escaped(pages.title(roster))}", *_paragraphs(pages.story(roster))]
        blocks.append(_bullets([plain(spans) for spans in chronicle.honours(rules, roster)]))
    for force in roster.met:
        blocks += [f"## {escaped(force.name)}", _table(rules, force)]
        if force.key == definition.player or definition.league:
            for fighter in force.fighters:
                blocks += [f"### {escaped(fighter.name)}", _bullets([plain(spans) for spans in cards.history(fighter)])]
    graves = (
        f"- **{escaped(g.fighter.name)}**: {escaped(chronicle.obituary(rules, roster, g))}" for g in roster.graves
    )
    blocks += ["## Graveyard", "\n".join(graves) or chronicle.NO_GRAVES]
    return "\n\n".join(filter(None, blocks)) + "\n"
