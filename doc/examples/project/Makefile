blur: main.o draw.o blur.o
main.o draw.o blur.o: image.h

.PHONY: clean
clean:
	rm -f blur *.o
