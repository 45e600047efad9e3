"""The sample campaigns that come with the program."""

from pathlib import Path


def samples() -> dict[str, Path]:
    """Each sample's script, by name."""
    packages = Path(__file__).parents[1]
    installed = packages / "kronika_samples"
    folder = installed if installed.is_dir() else packages.parent / "sample_campaigns"
    scripts = {path.stem: path for path in folder.glob("*.play")}
    scripts |= {path.parent.name: path for path in folder.glob("*/campaign.play")}
    return dict(sorted(scripts.items()))
