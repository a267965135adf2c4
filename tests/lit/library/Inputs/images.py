"""Usage: images.py CONVERT. Tries the program on PNG files of every kind, and on bad ones."""
import itertools
import os
import pathlib
import random
import struct
import subprocess
import sys
import zlib

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GRAY, RGB, PALETTE, GRAY_ALPHA, RGB_ALPHA = 0, 2, 3, 4, 6
SAMPLES = {GRAY: 1, RGB: 3, PALETTE: 1, GRAY_ALPHA: 2, RGB_ALPHA: 4}
DEPTHS = {GRAY: (1, 2, 4, 8, 16), RGB: (8, 16), PALETTE: (1, 2, 4, 8), GRAY_ALPHA: (8, 16),
          RGB_ALPHA: (8, 16)}
# Adam7's passes, as (first column, first row, column step, row step).
PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
          (0, 1, 1, 2)]
WIDTH, HEIGHT = 13, 9


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def header(width, height, depth, color, is_interlaced):
    fields = struct.pack(">IIBBBBB", width, height, depth, color, 0, 0, is_interlaced)
    return SIGNATURE + chunk(b"IHDR", fields)


def scanline(pixels, depth):
    bits = "".join(format(sample, f"0{depth}b") for pixel in pixels for sample in pixel)
    size = (len(bits) + 7) // 8
    return b"\0" + int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big")


def make(color, depth, is_interlaced, has_transparency):
    """Returns a file and its pixels as RGBA from 0 to 1."""
    top = 2**depth - 1
    pixels = [[random.randint(0, top) for _ in range(SAMPLES[color])] for _ in range(WIDTH * HEIGHT)]
    extra = chunk(b"gAMA", struct.pack(">I", 100000))
    if color == PALETTE:
        palette = [list(random.randbytes(3)) + [random.randrange(256) if has_transparency else 255]
                   for _ in range(top + 1)]
        extra += chunk(b"PLTE", bytes(sample for entry in palette for sample in entry[:3]))
        key = bytes(entry[3] for entry in palette)
        rgba = [[sample / 255 for sample in palette[index]] for index, in pixels]
    else:
        key = struct.pack(f">{SAMPLES[color]}H", *pixels[0])
        rgba = []
        for pixel in pixels:
            opacity = 0 if has_transparency and pixel == pixels[0] else top
            colors = pixel[:3] if color & RGB else pixel[:1] * 3
            rgba.append([s / top for s in colors + [pixel[-1] if color & GRAY_ALPHA else opacity]])
    if has_transparency:
        extra += chunk(b"tRNS", key)

    data = b"".join(scanline(pixels[y * WIDTH + x0:(y + 1) * WIDTH:dx], depth)
                    for x0, y0, dx, dy in (PASSES if is_interlaced else [(0, 0, 1, 1)])
                    for y in range(y0, HEIGHT, dy))
    return (header(WIDTH, HEIGHT, depth, color, is_interlaced) + extra +
            chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")), rgba


def predict(method, left, up, corner):
    nearest = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
    return (0, left, up, (left + up) // 2, nearest)[method]


def decode(file):
    """Returns the colour type and the samples, from 0 to 1, of a file that mplc wrote."""
    width, height, depth, color = struct.unpack(">IIBB", file[16:26])
    assert (width, height) == (WIDTH, HEIGHT)
    data, at = b"", len(SIGNATURE)
    while at < len(file):
        size, kind = struct.unpack(">I4s", file[at:at + 8])
        data += file[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12

    stream, step = iter(zlib.decompress(data)), SAMPLES[color] * depth // 8
    above, raw = [0] * (width + 1) * step, b""
    for _ in range(height):
        method, row = next(stream), [0] * step
        for i in range(width * step):
            row.append(next(stream) + predict(method, row[i], above[i + step], above[i]) & 255)
        above, raw = row, raw + bytes(row[step:])
    samples = struct.unpack(f">{len(raw) // 2}H", raw) if depth == 16 else raw
    return color, [sample / (2**depth - 1) for sample in samples]


def convert(file, channels=4, gain=1, source="in.png", target="out.png", bits=8, **environment):
    with open("in.png", "wb") as out:
        out.write(file)
    return subprocess.run([sys.argv[1], source, str(channels), str(gain), target, str(bits)],
                          env=os.environ | environment, capture_output=True, text=True)


def expect_close(got, want, tolerance):
    assert len(got) == len(want) and all(abs(a - b) <= tolerance for a, b in zip(got, want))


def check_good(file, rgba, channels):
    gain, bits = random.choice((1, 1.5, -1)), random.choice((8, 16))
    run = convert(file, channels, gain, bits=bits)
    assert (run.returncode, run.stderr) == (0, ""), run.stderr

    want = []
    for r, g, b, alpha in rgba:
        want += [r, g, b] if channels > 2 else [0.2126 * r + 0.7152 * g + 0.0722 * b]
        want += [alpha] * (channels % 2 == 0)
    expect_close([float(line) for line in run.stdout.split()], want, 1e-7)
    with open("out.png", "rb") as saved:
        color, samples = decode(saved.read())
    assert color == (GRAY, GRAY_ALPHA, RGB, RGB_ALPHA)[channels - 1]
    expect_close(samples, [min(max(value * gain, 0), 1) for value in want], 0.51 / (2**bits - 1))


def expect_error(message, *arguments, **options):
    run = convert(*arguments, **options)
    assert run.returncode == 1 and message in run.stderr, (message, run.stderr)


def check_replacing():
    """Saving through a link keeps the link and the file's mode, and a failure keeps the picture."""
    file, _ = make(RGB, 16, False, False)
    os.mkdir("album")
    pathlib.Path("album/old.png").write_bytes(file)
    os.chmod("album/old.png", 0o640)
    os.symlink("album/old.png", "link.png")

    if not os.environ.get("TEST_BACKEND"):  # a driver or an MPI writes files of its own
        run = subprocess.run(["prlimit", "--fsize=100", sys.argv[1], "link.png", "3", "1", "link.png", "8"],
                             restore_signals=False, capture_output=True, text=True)
        assert "link.png: File too large" in run.stderr, run.stderr
    assert os.listdir("album") == ["old.png"] and pathlib.Path("link.png").read_bytes() == file

    assert convert(file, 1, target="link.png").returncode == 0
    assert decode(pathlib.Path("album/old.png").read_bytes())[0] == GRAY
    assert os.stat("album/old.png").st_mode & 0o777 == 0o640


def check_bad():
    file, _ = make(RGB, 8, False, False)
    for size in (3, 8, 20, 60, len(file) - 30, len(file) - 1):
        expect_error("in.png: the PNG file is truncated", file[:size])
    expect_error("in.png: the file is empty", b"")
    expect_error("in.png: not a PNG file", b"\xff\xd8\xff\xe0" + file)
    expect_error("in.png: the PNG file is damaged (IDAT", file[:99] + bytes([file[99] ^ 1]) + file[100:])
    expect_error("the image is 70000x70000, but an array has at most",
                 header(70000, 70000, 8, GRAY, False) + file[33:])
    expect_error("the image is 13x9, but the array is 9x13", file, MPL_SHAPE="9x13")
    expect_error("absent.png: No such file", file, source="absent.png")
    expect_error(".: Is a directory", file, source=".")
    expect_error("absent/out.png: No such file", file, target="absent/out.png")
    expect_error("/dev/full: No space left", file, target="/dev/full")
    expect_error("1 to 4 channels, not 5", file, 5)
    expect_error("8 or 16 bits, not 12", file, target="in.png", bits=12)
    assert os.path.getsize("in.png") == len(file)


random.seed(1)
for color, depths in DEPTHS.items():
    for depth, is_interlaced in itertools.product(depths, (False, True)):
        for has_transparency in (False,) if color & GRAY_ALPHA else (False, True):
            file, rgba = make(color, depth, is_interlaced, has_transparency)
            for channels in (4, random.randint(1, 3)):
                check_good(file, rgba, channels)
# A damaged comment, and what follows the end, are no reason to refuse a picture.
file, rgba = make(RGB, 8, False, False)
check_good(file[:33] + chunk(b"tEXt", b"Title\0x")[:-4] + bytes(4) + file[33:] + b"\r\n", rgba, 4)
check_replacing()
check_bad()
