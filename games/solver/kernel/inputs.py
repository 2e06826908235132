"""What the network looks at: lists of inputs, in groups.

There is a group for each column, one for the table, and one for each link: the four cards of a
family and rank, with the cards that would take them. The first two kinds include the features.
"""

from itertools import accumulate
from math import prod

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.kernel import features
from games.solver.kernel.digging import DELAYS, NEVER, dig
from games.solver.kernel.features import DEEPEST, DEPTHS, FEATURES, FOUND, RANKS
from games.solver.kernel.tableau import (
    BY_COLOUR,
    FAMILY_SHIFT,
    HEAD,
    HEAD_SHIFT,
    HEIGHTS,
    RANK,
    SPARE_ACES,
    STAGES,
    STARTS,
    STOCK,
    STRIDE,
    UNSEEN,
    Buffer,
)

COPIES = 5  # none to four
PHASES = 3  # no rows left, one, or more
GAPS = 8
COUNTS = 16
SITUATIONS = 2 * STAGES  # each stage with a row to deal next, and then with a card to turn

TABLES = {
    "column_stage": (STAGES,),
    "leaves": (DELAYS, DEPTHS),  # of a run: its delay, its depth
    "waits": (PHASES, COPIES, 2),  # of a run that never leaves: unseen takers, a King?
    "fate": (4, DELAYS),  # a column ends empty, on an unseen card, on a last run or not; when
    "table_stage": (2, STAGES),  # foundations by colour?
    "face_down": (COUNTS,),  # in pairs
    "stuck": (COUNTS,),  # runs that never leave, in pairs
    "link": (PHASES, RANKS),
    "supply": (PHASES, COPIES, COPIES),  # unseen cards of this rank, and of the next
    "gap": (2, GAPS, GAPS),  # by colour?, this rank above each of its foundations
    "head": (3, DEPTHS, DELAYS),  # at the foot, on an unseen card or on a run; depth; delay
    "tail": (DEPTHS,),
    "taker": (DEPTHS, DELAYS),  # depth, delay of the run on it
    "situation": (2, STAGES),
}
(
    COLUMN_STAGE,
    LEAVES,
    WAITS,
    FATE,
    TABLE_STAGE,
    FACE_DOWN,
    STUCK,
    LINK,
    SUPPLY,
    GAP,
    LINK_HEAD,
    LINK_TAIL,
    TAKER,
    SITUATION,
    INPUTS,
) = accumulate((prod(shape) for shape in TABLES.values()), initial=FEATURES)

# In the scratch buffer, after what the features keep there. A link is 16 * family + rank.
DELAY_OF = FOUND
DUG_TO = DELAY_OF + STRIDE
UNSEEN_OF = DUG_TO + COLUMNS
BOUNDS = UNSEEN_OF + 32  # where each column's list starts, and where the table's starts and ends
LINK_ENDS = BOUNDS + COLUMNS + 2
LINK_ROOM = 16  # three inputs, and at most three for each of four cards
LINK_LISTS = LINK_ENDS + 32
LISTS = LINK_LISTS + 32 * LINK_ROOM
SCRATCH = LISTS + 1400

_ONES = 0x11111111111111  # a 1 in four bits for each rank


def start_links(states: Buffer, at: int, phase: int, scratch: Buffer) -> None:
    """Count each link's unseen cards, and list the inputs that it always has."""
    both = second = 0
    for index in range(states[at + STARTS], states[at + STARTS + COLUMNS]):
        run = states[at + index]
        cards = _ONES & (16 << 4 * ((run & HEAD) >> HEAD_SHIFT)) - (1 << 4 * (run & RANK))
        both += cards >> 4
        second += (cards >> 4) * (run >> FAMILY_SHIFT & 1)
    by_colour = states[at + BY_COLOUR]
    for family in range(2):
        in_sight = second if family else both - second
        spare = states[at + SPARE_ACES + 2 * family] + states[at + SPARE_ACES + 2 * family + 1]
        takers = 0
        for rank in range(KING, 0, -1):
            pair = at + HEIGHTS + (family ^ by_colour & rank - 1) * 2
            low, high = min(states[pair], states[pair + 1]), max(states[pair], states[pair + 1])
            unseen = 2 + spare - (in_sight >> 4 * rank - 4 & 15) - (low >= rank) - (high >= rank)
            unseen = min(max(unseen, 0), COPIES - 1)
            far, near = min(max(rank - low, 0), GAPS - 1), min(max(rank - high, 0), GAPS - 1)
            link = 16 * family + rank
            start = LINK_LISTS + link * LINK_ROOM
            scratch[start] = LINK + phase * RANKS + rank
            scratch[start + 1] = SUPPLY + (phase * COPIES + unseen) * COPIES + takers
            scratch[start + 2] = GAP + (by_colour * GAPS + far) * GAPS + near
            scratch[LINK_ENDS + link] = start + 3
            scratch[UNSEEN_OF + link] = takers
            takers = unseen


def add_to_link(scratch: Buffer, link: int, found: int) -> None:
    end = scratch[LINK_ENDS + link]
    scratch[end] = found
    scratch[LINK_ENDS + link] = min(end + 1, LINK_LISTS + (link + 1) * LINK_ROOM - 1)


def run_inputs(
    states: Buffer, at: int, column: int, phase: int, scratch: Buffer, count: int
) -> int:
    """List those of a column's runs from `count` on, and add them to their links."""
    start, end = states[at + STARTS + column], states[at + STARTS + column + 1]
    above = 0
    for index in range(end - 1, start - 1, -1):
        run = states[at + index]
        if run == UNSEEN:
            break
        tail, head, first = run & RANK, (run & HEAD) >> HEAD_SHIFT, (run >> FAMILY_SHIFT & 1) * 16
        depth, delay = min(end - 1 - index, DEEPEST), scratch[DELAY_OF + index]
        scratch[count] = LEAVES + delay * DEPTHS + depth
        count += 1
        if delay == NEVER:
            takers = scratch[UNSEEN_OF + first + head]
            scratch[count] = WAITS + (phase * COPIES + takers) * 2 + (head == KING)
            count += 1
        place = 0 if index == start else 1 if states[at + index - 1] == UNSEEN else 2
        add_to_link(scratch, first + head, LINK_HEAD + (place * DEPTHS + depth) * DELAYS + delay)
        add_to_link(scratch, first + tail, LINK_TAIL + depth)
        if tail > 1:
            add_to_link(scratch, first + tail - 1, TAKER + depth * DELAYS + above)
        above = delay
    dug_to = scratch[DUG_TO + column]
    fate = 0 if dug_to == start else 1 if states[at + dug_to - 1] == UNSEEN else 2
    fate += fate == 2 and dug_to > start + 1
    scratch[count] = FATE + fate * DELAYS + (scratch[DELAY_OF + dug_to] if dug_to < end else NEVER)
    return count + 1


def turns_a_card(states: Buffer, at: int) -> bool:
    for column in range(COLUMNS):
        end = states[at + STARTS + column + 1]
        if end > states[at + STARTS] and states[at + end - 1] == UNSEEN:
            return True
    return False


def list_inputs(states: Buffer, at: int, scratch: Buffer) -> int:
    """Gives the state's situation."""
    stage = min((states[at + STOCK] + COLUMNS - 1) // COLUMNS, STAGES - 1)
    phase = min(stage, PHASES - 1)
    features.index_cards(states, at, scratch)
    dig(states, at, scratch, DELAY_OF, DUG_TO, at_once=False)
    start_links(states, at, phase, scratch)
    count = LISTS
    for column in range(COLUMNS):
        scratch[BOUNDS + column] = count
        scratch[count] = COLUMN_STAGE + stage
        count = features.column_features(states, at, column, scratch, count + 1)
        count = run_inputs(states, at, column, phase, scratch, count)
    face_down = stuck = 0
    for index in range(states[at + STARTS], states[at + STARTS + COLUMNS]):
        face_down += states[at + index] == UNSEEN
        stuck += scratch[DELAY_OF + index] == NEVER
    scratch[BOUNDS + COLUMNS] = count
    scratch[count] = TABLE_STAGE + states[at + BY_COLOUR] * STAGES + stage
    scratch[count + 1] = FACE_DOWN + min((face_down + 1) // 2, COUNTS - 1)
    scratch[count + 2] = STUCK + min((stuck - face_down + 1) // 2, COUNTS - 1)
    situation = stage + STAGES * turns_a_card(states, at)
    scratch[count + 3] = SITUATION + situation
    scratch[BOUNDS + COLUMNS + 1] = features.table_features(states, at, scratch, count + 4)
    return situation
