"""Installs the top-level folders under one name: `models/` becomes `litsift.models`."""

from setuptools import find_packages, setup

FOLDERS = ["articles", "models", "store", "reports", "transforms", "pipelines"]
DATA = ["py.typed", "data/*", "data/**/*"]

setup(
    packages=[f"litsift.{folder}" for folder in FOLDERS]
    + [f"litsift.{folder}.{inner}" for folder in FOLDERS for inner in find_packages(folder)],
    package_dir={f"litsift.{folder}": folder for folder in FOLDERS},
    package_data={"": DATA},
)
