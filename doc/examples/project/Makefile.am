bin_PROGRAMS = blur
blur_SOURCES = main.c draw.c blur.c image.h
