cmake_minimum_required(VERSION 3.16)
project(blur C)
add_executable(blur main.c draw.c blur.c)
