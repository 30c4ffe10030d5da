"""A page turned upright and cut into strips, before any line is read."""

from dataclasses import dataclass, replace

from rulebinder.ocr.lines.detect import Track, find_tracks, restore_unusual_type
from rulebinder.ocr.lines.extend import complete_tracks
from rulebinder.ocr.lines.fine_print import with_fine_print
from rulebinder.ocr.lines.ruled_cells import find_cells, overlooked_tracks
from rulebinder.ocr.lines.ruling import lift_rules
from rulebinder.ocr.lines.strips import Strip, cut_strips
from rulebinder.ocr.marks.drop_caps import Initial, lift_initials
from rulebinder.ocr.marks.form_blanks import lift_blanks
from rulebinder.ocr.marks.leaders import Leader, lift_leaders
from rulebinder.ocr.pixels import Pixels, Rect, blobs
from rulebinder.ocr.prepare.load import Sheet
from rulebinder.ocr.prepare.photocopy import clear_grain, is_black_and_white, lift_broken_rules
from rulebinder.ocr.prepare.scan import Scan, prepare
from rulebinder.ocr.prepare.tints import Tints
from rulebinder.ocr.recognise.decode import QUICK, Line, read_strip

_MOST_STRAYS = 300


@dataclass(slots=True)
class Survey:
    """A page before its lines are read."""

    scan: Scan
    turn: int
    ink: Pixels
    rules: list[Rect]
    strips: list[Strip]
    sideways: list[Rect]
    initials: list[Initial]
    cells: list[Rect]
    tints: Tints
    leaders: list[Leader]
    blanks: list[Rect]


def survey_upright(sheet: Sheet) -> Survey:
    """The survey of the sheet, turned so that most of its text reads from left to right."""
    found = survey(sheet, 0)
    across = sum(strip.ink.shape[1] for strip in found.strips if strip.track.sure)
    if sum(bottom - top for _, top, _, bottom in found.sideways) > max(
        1.5 * across, 30 * found.scan.letter
    ):
        found = survey(sheet, 90)
    return survey(sheet, found.turn + 180) if _is_upside_down(found.strips) else found


def survey(sheet: Sheet, turn: int, skew: float | None = None) -> Survey:
    scan = prepare(sheet, turn, skew)
    if is_copy := is_black_and_white(scan):
        clear_grain(scan)
    leaders = lift_leaders(scan)
    broken = lift_broken_rules(scan) if is_copy else []
    blanks = lift_blanks(scan)
    tracks, sideways = find_tracks(scan)
    restore_unusual_type(scan, tracks)
    ink = scan.ink()
    rules = lift_rules(scan, ink, tracks) + broken
    labels, stats = blobs(ink)
    initials = lift_initials(scan, ink, labels, stats, tracks)
    del labels
    taken = [initial.rect for initial in initials] + [_widened(rect) for rect in sideways]
    tracks = complete_tracks(scan, ink, _outside(stats, taken), tracks, rules)
    tints = Tints(scan)
    tracks = with_fine_print(scan, ink, tints, _without_grain(tracks, tints))
    cells = find_cells(scan, rules)
    upright = [Track(a, c, c - a, ((b + d) / 2,)) for a, b, c, d in sideways]
    strips = cut_strips(scan, tracks + overlooked_tracks(scan, cells, tracks + upright))
    return Survey(scan, turn, ink, rules, strips, sideways, initials, cells, tints, leaders, blanks)


def _without_grain(tracks: list[Track], tints: Tints) -> list[Track]:
    """Hundreds of stray marks on a tint are a photograph's grain, and slow to read one by one."""
    kept = [track for track in tracks if track.sure or not tints.touch(track.rect)]
    return kept if len(tracks) - len(kept) > _MOST_STRAYS else tracks


def _widened(rect: Rect) -> Rect:
    left, top, right, bottom = rect
    margin = round(0.6 * (right - left))
    return left - margin, top - margin, right + margin, bottom + margin


def _outside(stats: Pixels, taken: list[Rect]) -> Pixels:
    """The blobs whose middles are in none of the boxes."""
    for left, top, right, bottom in taken:
        x, y = (stats[:, :2] + stats[:, 2:4] / 2).T
        stats = stats[(x < left) | (x > right) | (y < top) | (y > bottom)]
    return stats


def _is_upside_down(strips: list[Strip]) -> bool:
    def sureness(sample: list[Strip]) -> float:
        lines = [
            Line(strip, read_strip(strip, QUICK, 0, round(14 * strip.tall))) for strip in sample
        ]
        return sum(line.confidence for line in lines) / len(lines)

    longest = sorted(strips, key=lambda strip: -strip.ink.shape[1] / strip.tall)[:5]
    if not longest or sureness(longest[:2]) > 0.95 or (as_it_is := sureness(longest)) > 0.85:
        return False
    turned = [replace(s, image=s.image[::-1, ::-1], ink=s.ink[::-1, ::-1]) for s in longest]
    return sureness(turned) > as_it_is + 0.2
