# Every target does its own set-up, and repeats none that is already done.

PYTHON ?= python3
DATA ?= ../shared/data
BENCH ?=

BIN := .venv/bin
INSTALLED := .venv/.installed
DEV_INSTALLED := .venv/.dev-installed
ADAPT_INSTALLED := .venv/.adapt-installed
KERNELS := .venv/.kernels
TEST_MODEL := .cache/vosk-model-small-en-us
PROMPTS := asterisk-core-sounds-en-wav asterisk-core-sounds-es-wav
CATALOGUES := apt coreutils dpkg libglib2.0-data libgtk-3-common tar wget
TORCH := torch==2.13.0
APT_INSTALL := scripts/apt-install
HAS_HEADERS := import os, sysconfig; exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))

.PHONY: test lint bench recipe-basque-spanish recipe-telephone-prompts recipe-mboshi-french espeak programs

# glibc then spoils fresh and freed memory, so a kernel that reads either fails every time.
test: $(DEV_INSTALLED) $(KERNELS) $(TEST_MODEL) programs
	MALLOC_PERTURB_=165 $(BIN)/python -m pytest

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(DEV_INSTALLED) $(KERNELS) $(TEST_MODEL) programs
	$(BIN)/pip install --quiet --editable '.[piper,whisper]'
	@test -d /usr/share/asterisk/sounds/es_MX_f_Allison || $(APT_INSTALL) $(PROMPTS)
	@dpkg --status $(CATALOGUES) >/dev/null 2>&1 || $(APT_INSTALL) $(CATALOGUES)
	$(BIN)/python -m benchmarks --data $(DATA) $(BENCH)

# A recipe is a folder of recipes/. It takes CORPUS= and VOSK_MODEL=.
# PyTorch is large, so it is installed only for a corpus with recordings to adapt to.
recipe-basque-spanish recipe-telephone-prompts recipe-mboshi-french: recipe-%: $(INSTALLED) $(KERNELS) espeak
	@for found in "$$CORPUS"/train.*.audio "$$CORPUS"/adapt.* "$$CORPUS"/train "$$CORPUS"/full_corpus_newsplit; do \
		if [ -e "$$found" ] && [ ! -e "$$VOSK_MODEL/giati.json" ]; then exec $(MAKE) --silent $(ADAPT_INSTALLED); fi; \
	done
	$(BIN)/python -m recipes.$(subst -,_,$*) $${CORPUS:+--corpus "$$CORPUS"} $${VOSK_MODEL:+--vosk-model "$$VOSK_MODEL"}

espeak:
	@command -v espeak-ng >/dev/null || $(APT_INSTALL) espeak-ng

programs: espeak
	@command -v dot >/dev/null || $(APT_INSTALL) graphviz
	@sox --help 2>/dev/null | grep -q amr-nb || $(APT_INSTALL) sox libsox-fmt-base
	@command -v chromedriver >/dev/null || $(APT_INSTALL) chromium chromium-driver

# Debian's Python comes without the module that puts pip into a new environment.
$(BIN)/pip:
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || $(APT_INSTALL) python3-venv
	$(PYTHON) -m venv .venv

$(INSTALLED): setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(ADAPT_INSTALLED): $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[adapt]' $(TORCH)
	touch $@

# kenlm, an oracle of the tests, is compiled here: a few minutes, once.
$(DEV_INSTALLED): $(INSTALLED)
	@command -v g++ >/dev/null || $(APT_INSTALL) g++
	@$(BIN)/python -c '$(HAS_HEADERS)' || $(APT_INSTALL) python3-dev
	$(BIN)/pip install --quiet --editable '.[dev]' $(TORCH)
	touch $@

$(TEST_MODEL): | $(INSTALLED)
	$(BIN)/python tests/vosk_model.py

# numba's cache notices a change in a kernel's own file, but not in the files of those it calls.
$(KERNELS): $(shell find giati -name '*.py') | $(BIN)/pip
	find giati -name '*.nb[ic]' -delete
	touch $@
