"""The AVX-512 sets, on CPUs that Bochs emulates. QEMU has no AVX-512."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

import pexpect
import pytest

EVERY_NUMBER = """
import zlib
from naughts._native import games, vectors
played = repr([games._play_number(number) for number in range(362_880)])
print(vectors.runnable()[0], zlib.crc32(played.encode()))
"""
BOCHSRC = """
megs: 1024
cpu: model={cpu}, ips=200000000
display_library: term
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console.txt
log: log.txt
sound: driver=dummy
"""
# Linux is kept from features that the checks do not need, and that Bochs may botch.
BOOT = """
default vmlinuz initrd=initrd console=ttyS0 quiet mitigations=off cryptomgr.notests \
clearcpuid=xsaves,xsavec,pku,fsrm
"""


def make_disc(sh, source, folder):
    """A Linux that runs the checks on this Python and this build, and turns off."""
    root, disc, python = (
        folder / "root",
        folder / "disc",
        Path(sys.executable).resolve(),
    )
    stdlib = sysconfig.get_path("stdlib")
    unused = shutil.ignore_patterns(
        "test", "site-packages", "config-*", "*.opt-*", "*.a"
    )
    shutil.copytree(stdlib, f"{root}{stdlib}", ignore=unused)
    programs = python, *Path(stdlib).glob("lib-dynload/*.so")
    libraries = re.findall(r"(/\S+) \(0x", sh("ldd", *programs))
    sh("cp", "--parents", python, *set(libraries), root)
    sh("cp", "-r", "/bin/busybox", source / "src/naughts", root)
    shutil.copy(Path(__file__).with_name("fingerprint.py"), root)
    (root / "numbers_played.py").write_text(EVERY_NUMBER)
    (root / "init").write_text(
        f"#!/busybox sh\n{python} fingerprint.py && {python} numbers_played.py\n"
        "/busybox sleep 1; /busybox poweroff -f\n"
    )
    (root / "init").chmod(0o755)

    disc.mkdir()
    sh("sh", "-c", "find . | cpio -o -H newc > ../disc/initrd", cwd=root)
    shutil.copy(os.environ["LINUX_IMAGE"], disc / "vmlinuz")
    shutil.copy("/usr/lib/ISOLINUX/isolinux.bin", disc)
    shutil.copy("/usr/lib/syslinux/modules/bios/ldlinux.c32", disc)
    (disc / "isolinux.cfg").write_text(BOOT)
    bootable = "-b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table"
    sh("genisoimage", "-o", folder / "disc.iso", *bootable.split(), disc)


@pytest.mark.parametrize(
    ("cpu", "best"),
    [("corei7_skylake_x", "avx512"), ("corei7_icelake_u", "avx512vbmi")],
)
def test_the_same_results(sh, source, build, tmp_path, cpu, best):
    _, checksum = sh(sys.executable, "-c", EVERY_NUMBER, **build()).split()
    make_disc(sh, source, tmp_path)
    (tmp_path / "bochsrc").write_text(BOCHSRC.format(cpu=cpu))
    pexpect.run(
        "bochs -q",
        events={"<bochs:1>": "continue\n"},
        cwd=tmp_path,
        env=os.environ | {"TERM": "xterm"},
        timeout=600,
    )
    console = (tmp_path / "console.txt").read_text()
    assert "cython avx512" in console
    assert f"{best} {checksum}\n" in console
