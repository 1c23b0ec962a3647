// A scene for Godot 4 that plays a sheet, and the settings to import that with.
#include "app/bake/bake_files.h"

#include <cJSON.h>
#include <string.h>

// Godot's own numbers for these.
enum {
    BLEND_MIX = 0,
    BLEND_PREMULTIPLIED = 4
};

static void write_frames(const baked_files *of, FILE *stream) {
    const bake_plan *plan = of->plan;
    for (int i = 0; i < plan->frames; i++) {
        const bake_frame *frame = &of->sheets->frames[i];
        fprintf(stream,
                "[sub_resource type=\"AtlasTexture\" id=\"frame_%d\"]\n"
                "atlas = ExtResource(\"sheet\")\n"
                "region = Rect2(%d, %d, %d, %d)\n"
                "margin = Rect2(%d, %d, %d, %d)\n\n",
                i, frame->corner[0], frame->corner[1], frame->size[0], frame->size[1],
                frame->offset[0], frame->offset[1], plan->cell[0] - frame->size[0],
                plan->cell[1] - frame->size[1]);
    }

    fputs("[sub_resource type=\"SpriteFrames\" id=\"frames\"]\nanimations = [{\n\"frames\": [",
          stream);
    for (int i = 0; i < plan->frames; i++) {
        fprintf(stream, "%s{\n\"duration\": %.6f,\n\"texture\": SubResource(\"frame_%d\")\n}",
                i > 0 ? ", " : "", cell_duration(plan, i) / plan->interval, i);
    }
    fprintf(stream, "],\n\"loop\": %s,\n\"name\": &\"default\",\n\"speed\": %.6f\n}]\n\n",
            plan->asked.loop ? "true" : "false", 1 / plan->interval);
}

static void write_sprite_2d(FILE *stream, int blend) {
    fprintf(stream,
            "[sub_resource type=\"CanvasItemMaterial\" id=\"material\"]\n"
            "blend_mode = %d\n"
            "light_mode = 1\n\n" // Unshaded.
            "[node name=\"Effect\" type=\"AnimatedSprite2D\"]\n"
            "material = SubResource(\"material\")\n",
            blend);
}

static void write_sprite_3d(FILE *stream, int blend, const bake_plan *plan) {
    fprintf(stream,
            "[sub_resource type=\"StandardMaterial3D\" id=\"material\"]\n"
            "transparency = 1\n"
            "blend_mode = %d\n"
            "cull_mode = 2\n"    // Two-sided.
            "shading_mode = 0\n" // Unshaded.
            "vertex_color_use_as_albedo = true\n"
            "albedo_texture = ExtResource(\"sheet\")\n"
            "texture_repeat = false\n"
            "billboard_mode = 1\n"
            "billboard_keep_scale = true\n\n"
            "[node name=\"Effect\" type=\"AnimatedSprite3D\"]\n"
            "material_override = SubResource(\"material\")\n"
            "cast_shadow = 0\n"
            "billboard = 1\n"
            "pixel_size = %.9f\n",
            blend, (plan->window.high.x - plan->window.low.x) / (double)plan->cell[0]);
}

bool bake_write_godot_scene(const baked_files *of, FILE *stream) {
    const bake_plan *plan = of->plan;
    const bool is_flat = plan->asked.godot == GODOT_2D;
    const int blend = plan->asked.alpha == ALPHA_PREMULTIPLIED ? BLEND_PREMULTIPLIED : BLEND_MIX;

    // Godot's strings have the escapes of JSON's.
    cJSON *name = cJSON_CreateString(baked_file_name(of, SHEET_COLOR));
    char *quoted = cJSON_PrintUnformatted(name);
    cJSON_Delete(name);
    if (!quoted) {
        return false;
    }
    fprintf(stream,
            "[gd_scene load_steps=%d format=3]\n\n[ext_resource type=\"Texture2D\" path=%s "
            "id=\"sheet\"]\n\n",
            plan->frames + 4, quoted);
    cJSON_free(quoted);

    write_frames(of, stream);
    if (is_flat) {
        write_sprite_2d(stream, blend);
    } else {
        write_sprite_3d(stream, blend, plan);
    }

    // The offset is from the pivot to the cell's centre. Its y runs down in 2D, and up in 3D.
    fprintf(stream,
            "offset = Vector2(%.3f, %.3f)\nsprite_frames = SubResource(\"frames\")\nautoplay = "
            "\"default\"\n",
            (0.5 - bake_pivot(plan, 0)) * plan->cell[0],
            (0.5 - bake_pivot(plan, 1)) * plan->cell[1] * (is_flat ? 1 : -1));
    if (!plan->asked.loop) {
        fputs("\n[connection signal=\"animation_finished\" from=\".\" to=\".\" method=\"hide\"]\n",
              stream);
    }
    return true;
}

// Godot adds an id to the file, by which other scenes may know the sheet.
static void keep_id(const char *path, FILE *stream) {
    file_data earlier;
    if (file_read(path, TEXT_MAX_BYTES, &earlier, &(error){0})) {
        const char *line = strstr(earlier.bytes, "\nuid=");
        if (line) {
            fprintf(stream, "%.*s\n", (int)strcspn(line + 1, "\r\n"), line + 1);
        }
        file_free(&earlier);
    }
}

// By default, Godot would recolour the nearly transparent pixels, which is where the glow is.
bool bake_write_godot_import(const baked_files *of, FILE *stream) {
    fputs("[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n", stream);
    keep_id(of->paths[FILE_GODOT_IMPORT], stream);
    fprintf(stream,
            "\n[params]\n\n"
            "compress/mode=0\n"
            "mipmaps/generate=%s\n"
            "process/fix_alpha_border=false\n"
            "process/premult_alpha=false\n"
            "detect_3d/compress_to=0\n",
            of->plan->asked.godot == GODOT_3D ? "true" : "false");
    return true;
}
