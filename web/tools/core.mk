# Every way that the C is compiled. build.sh and tests/run call this with a FLAVOUR, once they have found the tools:
#   wasm         the module that ships
#   quick-wasm   the same without the slow optimisations at link time
#   unpack-wasm  the small modules that unpack the inlined one
#   native       the static library; native-clang is the same from a second compiler
#   test-native  the C tests under AddressSanitizer and UndefinedBehaviorSanitizer
#   test-wasm    the C tests as a page for emrun
#   fuzz         a program for libFuzzer from each tests/fuzz/NAME.c

# The module is compiled for the least size, but for the loops that queries and builds spend their time in. WARM
# files keep their inlining, and FAST ones are compiled for speed, at about a quarter more bytes.
FAST := $(addprefix c/search/,polyanya/polyanya.c hubs/% cells/jps.c cells/canonical_field.c \
	classic/best_first.c anya/project.c path.c) $(addprefix c/world/mesh/,sweep.c locate.c merge.c mesh.c place.c) \
	c/index/view.c c/index/hubs/labelling.c c/base/bucket_queue.c c/format/checksum.c \
	c/motion/crowd/avoid.c c/motion/crowd/jostle.c
WARM := c/base/% c/geometry/predicates.c c/geometry/bundles.c c/index/% c/search/% c/wasm/searches.c \
	$(addprefix c/world/,grid.c grid_walls.c islands.c mesh/% voxels.c) \
	$(addprefix c/team/,distances.c pibt.c space_time.c storage.c reservations.c walls.c) \
	$(addprefix c/motion/crowd/,fences.c follow.c manners.c move.c neighbors.c update.c) c/motion/walls.c \
	$(addprefix c/motion/drive/,track.c guide.c cone.c manoeuvre.c) c/geometry/angles.c
# The exceptions to WARM's folders.
COLD := c/base/error.c c/base/tracer.c c/world/mesh/validate.c c/world/mesh/adoption.c c/index/hubs/prepare.c c/index/abstraction_read.c \
	c/index/visibility_graph.c c/index/terrain_prices.c $(addprefix c/search/classic/,beam.c bidirectional.c idastar.c best_first_rows.c) \
	$(addprefix c/search/,cells/cell_ends.c solid.c drape.c mesh_astar.c string_pull.c visibility.c rayscan/outlines.c \
	refraction/targets.c refraction/fallback.c refraction/slide.c cells/flood.c algorithms.c) %/picture.c

# The same calls must give the same bits everywhere, so there is no fused multiply-add and no fast-math.
COMMON := -std=c17 -Ic -Ic/include -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes
WASM_FEATURES := -msimd128 -mbulk-memory -mnontrapping-fptoint
# The stack comes first in memory, so that overflowing it traps instead of overwriting data.
WASM_MEMORY := -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0 \
	-sINITIAL_HEAP=256KB -sSTACK_SIZE=256KB -Wl,--stack-first

OUT := dist/c/$(FLAVOUR)
CORE := $(sort $(shell find c -name '*.c' ! -path 'c/wasm/*' ! -path 'c/unpack/*'))
TESTS := $(sort $(wildcard tests/c/*.c))

ifneq ($(filter $(FLAVOUR),wasm quick-wasm),)
  CC := emcc
  SOURCES := $(CORE) $(sort $(shell find c/wasm -name '*.c'))
  FLAGS := -Os -fno-unroll-loops -DNDEBUG $(WASM_FEATURES)
  LEVEL = $(if $(filter $(FAST),$<),-O2,$(if $(filter-out $(COLD),$(filter $(WARM),$<)),-Os,-Oz))
  LINK := -sSTANDALONE_WASM --no-entry $(WASM_MEMORY)
  ifeq ($(FLAVOUR),wasm)
    COMMON += -flto
    # clang's experimental ABI for returning structs would save 1 KB, but miscompiles the crowd's moves.
    # Between files, only what costs no bytes is inlined.
    LINK += -Wl,-mllvm,-inline-threshold=0
    # The lowest addresses are the far end of the stack, so small offsets can be folded into loads and stores.
    # GUFA then finds the arguments that never vary. Binaryen knows nothing of NOINLINE, so it inlines little.
    LINK += -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100,--low-memory-unused,--gufa,-Os,--converge
  else
    LINK += -O1 -sASSERTIONS=0
  endif
else ifeq ($(FLAVOUR),unpack-wasm)
  CC := emcc
  FLAGS := -Os $(WASM_FEATURES)
  LINK := -sSTANDALONE_WASM --no-entry -sINITIAL_HEAP=0 -sSTACK_SIZE=4KB -sMALLOC=none
else ifneq ($(filter $(FLAVOUR),native native-clang),)
  CC := $(if $(filter %-clang,$(FLAVOUR)),clang,$(CC))
  SOURCES := $(CORE)
  FLAGS := -O3 -DNDEBUG -fPIC $(CFLAGS)
  STAMP := $(OUT)/flags
else ifeq ($(FLAVOUR),test-native)
  SOURCES := $(CORE) $(TESTS)
  FLAGS := -O1 -g -Werror -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
  LINK := -lm
else ifeq ($(FLAVOUR),fuzz)
  CC := clang
  SOURCES := $(CORE) $(sort $(wildcard tests/fuzz/support/*.c))
  FLAGS := -O1 -g -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all
  LINK := -lm
else ifeq ($(FLAVOUR),test-wasm)
  CC := emcc
  SOURCES := $(CORE) $(TESTS)
  FLAGS := -O1 -Werror $(WASM_FEATURES)
  LINK := -O1 --emrun -sEXIT_RUNTIME $(WASM_MEMORY)
else
  $(error FLAVOUR is "$(FLAVOUR)"; the top of this file lists those that there are)
endif

OBJECTS := $(SOURCES:%.c=$(OUT)/%.o)
MAKEFILE := $(firstword $(MAKEFILE_LIST))

$(OUT)/%.o: %.c $(MAKEFILE) $(STAMP)
	@mkdir -p $(@D)
	$(CC) $(COMMON) $(FLAGS) $(LEVEL) -MMD -MP -c $< -o $@

# Rewritten only when a source comes or goes, so that deleting one links again.
$(OUT)/objects: FORCE
	@mkdir -p $(@D)
	@echo $(OBJECTS) | cmp -s - $@ || echo $(OBJECTS) > $@

# The same for the library's flags, which a user may add to.
$(OUT)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(FLAGS)' | cmp -s - $@ || echo '$(FLAGS)' > $@

$(OUT)/named.wasm: LINK += --profiling-funcs
$(addprefix $(OUT)/,core.wasm named.wasm run-tests tests.html): $(OBJECTS) $(OUT)/objects
	$(CC) $(FLAGS) $(OBJECTS) $(LINK) -o $@

$(OUT)/fuzz-%: $(OUT)/tests/fuzz/%.o $(OBJECTS) $(OUT)/objects
	$(CC) $(FLAGS) $< $(OBJECTS) $(LINK) -o $@

$(OUT)/early.wasm $(OUT)/late.wasm: $(OUT)/%.wasm: c/unpack/%.c $(wildcard c/unpack/*.h) $(MAKEFILE)
	@mkdir -p $(@D)
	$(CC) $(COMMON) $(FLAGS) $< $(LINK) -o $@

# One object in which only tl_* stays global, so that the core's own names cannot clash with a program's.
$(OUT)/libtautline.a: $(OBJECTS) $(OUT)/objects
ifeq ($(shell uname),Darwin)
	ld -r -exported_symbol '_tl_*' $(OBJECTS) -o $(OUT)/tautline.o
else
	ld -r $(OBJECTS) -o $(OUT)/tautline.o
	objcopy --wildcard --keep-global-symbol='tl_*' $(OUT)/tautline.o
endif
	$(AR) rcs $@ $(OUT)/tautline.o

.PHONY: FORCE
.DELETE_ON_ERROR:
.SECONDARY:
-include $(OBJECTS:.o=.d) $(wildcard $(OUT)/tests/fuzz/*.d)
