# Stand-ins for other people's drivers and tools.
. "$(dirname "$0")/common.sh"

# Memory that was never written holds rubbish.
for case in {fires,hair,blast}:{gl,cpu}; do
    look=(render "${case%:*}" --time 0.2 --size 160x90 --quality medium --draw "${case#*:}")
    "$sootlight" "${look[@]}" -o clean.png
    LD_PRELOAD=$(dirname "$sootlight")/tests/libdirty_memory.so "$sootlight" "${look[@]}" -o dirty.png
    cmp clean.png dirty.png || die "$case reads texels that it never wrote"
done

# No multisampling; and no feature that OpenGL 3.3 marks as old.
GALLIUM_DRIVER=softpipe "$sootlight" render fire --time 0.3 --size 48x27 --quality high --draw gl -o soft.png
MESA_GL_VERSION_OVERRIDE=3.3FC "$sootlight" render nalu --time 0 --size 48x27 --draw gl -o strict.png

# An ffmpeg without some codecs.
mkdir bin
cat >bin/ffmpeg <<END
#!/usr/bin/env bash
[[ \$* =~ \$LACKING ]] && echo "Unknown encoder" >&2 && exit 1
exec $(command -v ffmpeg) "\$@"
END
chmod +x bin/ffmpeg
film=(render classic --to 0.1 --size 64x36 --quality low -o film.mp4)
LACKING='libx264|libopenh264' PATH=$scratch/bin:$PATH "$sootlight" "${film[@]}" 2>err
grep -q 'lacks libx264.*libvpx-vp9' err || die "the other codec was not named: $(cat err)"
[ "$(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 film.mp4)" = vp9 ] || die "not VP9"
rm film.mp4
LACKING='libx264|libopenh264|libvpx' PATH=$scratch/bin:$PATH expect 1 'needs an ffmpeg with libx264' "${film[@]}"
[ -z "$(find . -name 'film*')" ] || die "a video that cannot be played was left"
