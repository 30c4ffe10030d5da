"""Hairlines that a copier broke into dots, and tints that it turned to grain."""

import numpy as np

from rulebinder.ocr.prepare.photocopy import clear_grain, lift_broken_rules
from rulebinder.ocr.prepare.scan import Scan


def scan_of(grey):
    return Scan(grey, grey.copy(), grey, 17.0, 200, 0.0, np.eye(2, 3))


def test_a_dotted_rule_is_lifted_and_a_column_of_ones_is_not():
    grey = np.full((400, 400), 255, np.uint8)
    grey[30:32, 20:380] = np.where(np.arange(360) % 7 < 4, 0, 255)
    for top in range(60, 380, 30):
        grey[top : top + 19, 200:203] = 0
    scan = scan_of(grey)
    [(left, top, right, bottom)] = lift_broken_rules(scan)
    assert top <= 30 < bottom and right - left > 350
    assert (scan.flat[:50] == 255).all()
    assert (scan.flat[50:] == grey[50:]).all()


def test_grain_goes_and_the_strokes_in_it_stay():
    grey = np.full((300, 400), 255, np.uint8)
    grey[100:200, 50:350] = np.random.default_rng(1).choice([0, 255], (100, 300))
    grey[140:160, 200:205] = 0
    scan = scan_of(grey)
    clear_grain(scan)
    assert (scan.flat[110:190, 60:190] < 128).mean() < 0.01
    assert (scan.flat[143:157, 201:204] < 128).all()
