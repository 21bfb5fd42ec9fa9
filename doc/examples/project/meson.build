project('blur', 'c')
executable('blur', 'main.c', 'draw.c', 'blur.c')
