# conda env create -f environment.yml && conda activate puzzlelib && puzzlelib lab
name: puzzlelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib>=3.9
  - networkx>=3.3
  - pillow>=10
  - polib>=1.2
  - psutil>=5.9
  - pygments>=2.16
  - tqdm>=4.66
  - babel>=2.15
  - hatchling
  - wcwidth>=0.2.13
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist
  - pip
  - pip:
      - playwright>=1.45
      - resvg-py>=0.5
      - -e .
