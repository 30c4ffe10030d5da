"""The steps before any line is read: turn the page upright, clean it, and cut it into strips."""

from dataclasses import dataclass, replace

from rulebinder.ocr.lines.detect import Track, find_tracks
from rulebinder.ocr.lines.extend import complete_tracks
from rulebinder.ocr.lines.fine_print import with_fine_print
from rulebinder.ocr.lines.ruled_cells import find_cells, tracks_in_empty_cells
from rulebinder.ocr.lines.ruled_lines import lift_rules
from rulebinder.ocr.lines.strips import Strip, cut_strips
from rulebinder.ocr.lines.unusual_type import restore_unusual_type
from rulebinder.ocr.marks.drop_caps import DropCap, lift_drop_caps
from rulebinder.ocr.marks.form_blanks import lift_blanks
from rulebinder.ocr.marks.leaders import DotLeader, lift_leaders
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs
from rulebinder.ocr.prepare.load import LoadedImage
from rulebinder.ocr.prepare.photocopy import clear_grain, is_black_and_white, lift_broken_rules
from rulebinder.ocr.prepare.scan import Scan, prepare
from rulebinder.ocr.prepare.tints import Tints
from rulebinder.ocr.recognise.decode import QUICK, DecodedLine, read_strip

_MAX_STRAYS = 300  # lone marks on tints; more are a photograph's grain
_MIN_SIDEWAYS_RATIO = 1.5  # length of upright lines over level ones, to turn the page
_MIN_SIDEWAYS_LENGTH = 30  # letter heights; less may be a picture's strokes
_SIDEWAYS_MARGIN = 0.6  # track cores; takes in a sideways line's ascenders
_SAMPLE_LINES = 5  # the longest, which show which way up the page is
_SAMPLE_LENGTH = 14  # cap heights; about three words of each
_SURELY_UPRIGHT = 0.95  # probability; for the first two lines
_LIKELY_UPRIGHT = 0.85  # probability; for all the sample
_MIN_TURN_GAIN = 0.2  # probability; the turned lines must read this much more surely


@dataclass(slots=True)
class Survey:
    """A page before its lines are read."""

    scan: Scan
    turn: int
    ink: Pixels
    rules: list[PixelBox]
    strips: list[Strip]
    sideways: list[PixelBox]
    drop_caps: list[DropCap]
    cells: list[PixelBox]
    tints: Tints
    leaders: list[DotLeader]
    blanks: list[PixelBox]


def survey_upright(source: LoadedImage) -> Survey:
    """The survey of the image, turned so that most of its text reads from left to right."""
    found = survey(source, 0)
    across = sum(strip.ink.shape[1] for strip in found.strips if strip.track.sure)
    if sum(bottom - top for _, top, _, bottom in found.sideways) > max(
        _MIN_SIDEWAYS_RATIO * across, _MIN_SIDEWAYS_LENGTH * found.scan.letter
    ):
        found = survey(source, 90)
    return survey(source, found.turn + 180) if _is_upside_down(found.strips) else found


def survey(source: LoadedImage, turn: int, skew: float | None = None) -> Survey:
    scan = prepare(source, turn, skew)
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
    drop_caps = lift_drop_caps(scan, ink, labels, stats, tracks)
    del labels
    taken = [drop_cap.rect for drop_cap in drop_caps] + [_widened(rect) for rect in sideways]
    tracks = complete_tracks(scan, ink, _outside(stats, taken), tracks, rules)
    tints = Tints(scan)
    tracks = with_fine_print(scan, ink, tints, _without_grain(tracks, tints))
    cells = find_cells(scan, rules)
    upright = [Track(a, c, c - a, ((b + d) / 2,)) for a, b, c, d in sideways]
    strips = cut_strips(scan, tracks + tracks_in_empty_cells(scan, cells, tracks + upright))
    return Survey(
        scan, turn, ink, rules, strips, sideways, drop_caps, cells, tints, leaders, blanks
    )


def _without_grain(tracks: list[Track], tints: Tints) -> list[Track]:
    """Drops the stray marks on tints when there are hundreds, which are slow to read."""
    kept = [track for track in tracks if track.sure or not tints.touch(track.rect)]
    return kept if len(tracks) - len(kept) > _MAX_STRAYS else tracks


def _widened(rect: PixelBox) -> PixelBox:
    left, top, right, bottom = rect
    margin = round(_SIDEWAYS_MARGIN * (right - left))
    return left - margin, top - margin, right + margin, bottom + margin


def _outside(stats: Pixels, taken: list[PixelBox]) -> Pixels:
    """The blobs whose middles are in none of the boxes."""
    for left, top, right, bottom in taken:
        x, y = (stats[:, :2] + stats[:, 2:4] / 2).T
        stats = stats[(x < left) | (x > right) | (y < top) | (y > bottom)]
    return stats


def _is_upside_down(strips: list[Strip]) -> bool:
    def sureness(sample: list[Strip]) -> float:
        lines = [
            DecodedLine(
                strip, read_strip(strip, QUICK, 0, round(_SAMPLE_LENGTH * strip.cap_height))
            )
            for strip in sample
        ]
        return sum(line.confidence for line in lines) / len(lines)

    longest = sorted(strips, key=lambda strip: -strip.ink.shape[1] / strip.cap_height)[
        :_SAMPLE_LINES
    ]
    if (
        not longest
        or sureness(longest[:2]) > _SURELY_UPRIGHT
        or (as_it_is := sureness(longest)) > _LIKELY_UPRIGHT
    ):
        return False
    turned = [replace(s, image=s.image[::-1, ::-1], ink=s.ink[::-1, ::-1]) for s in longest]
    return sureness(turned) > as_it_is + _MIN_TURN_GAIN
