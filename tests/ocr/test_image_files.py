import numpy as np
import pytest
from PIL import Image
from scanning import RULE, sheet, split, words

from rulebinder.model import limits
from rulebinder.model.errors import SourceError
from rulebinder.ocr import read_page
from rulebinder.read.image import read_image


def pages(path):
    return [read_page(job) for job in read_image(path, path.name, "sum").pages]


def tiff(path):
    first, *rest = (
        sheet([line], height=140).convert("1", dither=Image.Dither.NONE) for line in RULE
    )
    first.save(path, save_all=True, append_images=rest, compression="group4", dpi=(200, 200))
    return path


def test_reads_a_phones_heic_photo(shared):
    [page] = pages(shared / "inputs/phone-photo.heic")
    assert "the rivers freeze" in " ".join(words(page))


def test_a_heic_photo_that_is_cut_short_is_refused(shared, tmp_path):
    (tmp_path / "cut.heic").write_bytes((shared / "inputs/phone-photo.heic").read_bytes()[:2000])
    with pytest.raises(SourceError, match="damaged or cut short"):
        pages(tmp_path / "cut.heic")


def test_reads_every_frame_of_a_tiff(tmp_path):
    read = pages(tiff(tmp_path / "book.tif"))
    assert [(page.info.page, words(page)) for page in read] == [
        (number, line.split()) for number, line in enumerate(RULE, 1)
    ]


def transparent(grey):
    image = Image.new("RGBA", grey.size, "black")
    image.putalpha(grey.point(lambda value: 255 - value))
    return image


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("deep.tif", lambda grey: Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)),
        ("print.jpg", lambda grey: grey.convert("CMYK")),
        ("clear.png", transparent),
    ],
)
def test_reads_unusual_kinds_of_pixel(tmp_path, name, convert):
    convert(sheet(RULE[:1], height=140)).save(tmp_path / name)
    assert [words(page) for page in pages(tmp_path / name)] == [split(RULE[:1])]


@pytest.mark.parametrize("name", ["book.tif", "page.png", "page.jpg"])
def test_refuses_a_file_that_is_cut_short(tmp_path, name):
    path = tmp_path / name
    tiff(path) if name.endswith("tif") else sheet().save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(SourceError, match="damaged or cut short"):
        pages(path)


@pytest.mark.parametrize("limit", [50_000, 150_000])
def test_refuses_too_many_pixels_before_decoding(tmp_path, monkeypatch, limit):
    sheet().save(tmp_path / "map.png")
    monkeypatch.setattr(limits, "PIXELS", limit)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)
    with pytest.raises(SourceError, match=f"more than {limit:,} pixels"):
        read_image(tmp_path / "map.png", "map.png", "sum")
