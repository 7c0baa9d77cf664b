#!/usr/bin/env bats
load helpers

build() {
    skip_if_sanitized 'packaging is the same under sanitizers'
    expect 0 make -C "$ROOT" BUILD="$(realpath --relative-base="$ROOT" "$BUILD")" "$@"
}

does_the_main_job() {
    expect_shell 0 "cd / && echo 1 | '$1/huger-gen' | '$1/huger-render' | '$1/huger-check' -n 1 --strict"
}

@test "install: under DESTDIR and PREFIX, with no headers, and uninstall leaves no file" {
    build install DESTDIR="$WORK/a stage" PREFIX=/opt/h
    does_the_main_job "$WORK/a stage/opt/h/bin"
    diff - <(find 'a stage/opt/h' -type f -not -path '*/huger/docs/*' -printf '%P\n' | sort) <<'END'
bin/huger-check
bin/huger-gen
bin/huger-grade
bin/huger-render
share/bash-completion/completions/huger-check
share/bash-completion/completions/huger-gen
share/bash-completion/completions/huger-grade
share/bash-completion/completions/huger-render
share/doc/huger/CHANGELOG.md
share/doc/huger/README.md
share/doc/huger/config.yaml
share/doc/huger/hanoi-arguments.yaml
share/doc/huger/hanoi-function.yaml
share/doc/huger/hanoi-java.yaml
share/doc/huger/hanoi-python.yaml
share/doc/huger/hanoi.yaml
share/doc/huger/huger.yaml
share/man/man1/huger-check.1
share/man/man1/huger-gen.1
share/man/man1/huger-grade.1
share/man/man1/huger-render.1
share/man/man5/huger-config.5
share/man/man5/huger-trace.5
END
    diff -r -x __pycache__ "$ROOT/docs" 'a stage/opt/h/share/doc/huger/docs'
    expect 0 huger-gen -c 'a stage/opt/h/share/doc/huger/config.yaml' 1
    build uninstall DESTDIR="$WORK/a stage" prefix=/opt/h
    equal "$(find 'a stage' -type f)" ''
}

@test "install: the Debian package has its programs and dependencies" {
    build -j"$(nproc)" CFLAGS=-O0 deb
    package=$(compgen -G "$BUILD/huger_$(huger-gen --version | cut -d' ' -f2)_*.deb")
    dpkg-deb -f "$package" Depends >depends
    for library in libc6 libyaml libvterm libutf8proc; do has depends $library; done
    dpkg-deb -x "$package" root
    does_the_main_job "$WORK/root/usr/bin"
    cmp root/usr/share/doc/huger/docs/grading.md "$ROOT/docs/grading.md"
}

@test "install: the static programs need nothing else, even for UTF-16" {
    build static
    cp -r "$BUILD/static" .
    readelf -d static/* >dynamic
    lacks dynamic NEEDED
    does_the_main_job "$WORK/static"
    zip -qj one.zip "$FIXTURES/class/right.cpp"
    expect 0 static/huger-grade --sandbox none -c "$ROOT/docs/assignments/huger.yaml" --one one.zip
    expect_shell 2 'huger-gen 1 | static/huger-render -o game.gif'
    has err 'static build cannot write GIF'
    GCONV_PATH=/none expect 0 static/huger-check -n 2 --strict "$SAMPLES/powershell-utf16.txt"
}

@test "install: three of the tools build against musl, with plain POSIX for the Linux calls" {
    skip_if_sanitized 'packaging is the same under sanitizers'
    musl-gcc -c "$ROOT/tests/cli/glibc_checks.c"
    ln -s "$(gcc -print-file-name=libyaml.a)" "$(gcc -print-file-name=libutf8proc.a)" "$(gcc -print-file-name=libvterm.a)" .
    expect 0 make -C "$ROOT" -j"$(nproc)" BUILD="$WORK" CC=musl-gcc CFLAGS='-O0 -Werror' LDFLAGS="-L$WORK" \
        CPPFLAGS='-DHUGER_POSIX -idirafter /usr/include' LDLIBS="$WORK/glibc_checks.o" "$WORK"/static/huger-{gen,render,check}
    lacks static/huger-check GLIBC_TUNABLES
    does_the_main_job "$WORK/static"
    for folder in samples drawings; do
        expect 1 static/huger-check -j 2 -f json "$FIXTURES/$folder"
        { huger-check -f json "$FIXTURES/$folder" || (($? == 1)); } | diff - out
    done
}

@test "install: the tarball builds, with the user's CC, CFLAGS and LDFLAGS" {
    build dist
    tar -xzf "$BUILD/huger-$(huger-gen --version | cut -d' ' -f2).tar.gz" --strip-components 1
    expect 0 make -j"$(nproc)" CC='gcc -DMY_CC' CFLAGS='-O0 -DMY_CFLAGS' LDFLAGS=-s demo
    equal "$(grep -v 'bwrap cannot start' err)" ''
    lacks out gcc
    (($(wc -l <out) < 60))
    has out ': ok: run 1 (hanoi, 3 disks)'
    has out 'To try next'
    grep -qE 'student3 +72.5 +arguments exchanged' out
    rm build/bin/huger-gen
    expect 0 make CC='gcc -DMY_CC' CFLAGS='-O0 -DMY_CFLAGS' LDFLAGS=-s V=1
    has out 'gcc -DMY_CC -O0 -DMY_CFLAGS -s -o'
    does_the_main_job "$WORK/build/bin"
}

@test "install: setup asks apt for what is missing, and elsewhere lists it" {
    mkdir bin
    for tool in tr sort xargs env echo grep; do ln -s "$(type -P $tool)" bin; done
    expect 0 env PATH="$WORK/bin" "$ROOT/tools/dist/setup" demo
    has err libyaml-dev
    lacks err bats
    printf '#!/bin/sh\ncase $* in *libyaml-dev | *bats) ;; *) echo installed ;; esac\n' >bin/dpkg-query
    printf '#!/bin/sh\necho 1000\n' >bin/id
    printf '#!/bin/sh\necho sudo "$@"\n' | tee bin/sudo >bin/apt-get
    chmod +x bin/{dpkg-query,id,sudo,apt-get}
    expect 0 env PATH="$WORK/bin" V=1 "$ROOT/tools/dist/setup" test
    grep -q '^sudo .*apt-get install .*-recommends bats libyaml-dev$' out
}
