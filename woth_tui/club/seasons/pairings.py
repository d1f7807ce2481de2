"""Who meets whom. Players are numbered from 0, in the order of the draw."""

Pair = tuple[int, int]  # p1, p2


def round_robin(count: int, twice: bool) -> list[list[Pair]]:
    """The rounds, by the circle method. Sides alternate as nearly as they can, and an odd player out has a bye."""
    turning = count - 1 + count % 2  # the places in the circle; an even field's last player stands still
    rounds = []
    for number in range(turning):
        pairs = []
        if turning < count:
            pairs.append((turning, number) if number % 2 else (number, turning))
        for step in range(1, turning // 2 + 1):
            ahead, behind = (number + step) % turning, (number - step) % turning
            pairs.append((behind, ahead) if step % 2 else (ahead, behind))
        rounds.append(pairs)
    if twice:
        rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
    return rounds


def bracket(count: int) -> list[int | None]:
    """The first round's places, top to bottom. The first players drawn have the byes, which are spread evenly."""
    places = [0]
    while len(places) < count:
        places = [player for place in places for player in (place, 2 * len(places) - 1 - place)]
    return [place if place < count else None for place in places]
