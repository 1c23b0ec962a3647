-- Sootlight for LÖVE 11, through LuaJIT's FFI. Positions are in pixels, with y running down.
local ffi = require("ffi")

-- A struct that starts with `size` need be declared only as far as it is used.
ffi.cdef([[
typedef struct { float x, y, z; } soot_vec3;
typedef struct { soot_vec3 position; float rotation[4]; } soot_pose;
typedef struct { size_t size; const char *text; size_t length; const char *name; } soot_asset_def;
typedef struct { size_t size; soot_pose pose; float scale, time_scale; } soot_play_def;
typedef struct { size_t size; const char *name; } soot_layer_info;
typedef struct { size_t size; void *get_function; } soot_renderer_def;
typedef struct {
    size_t size;
    float view[16], projection[16];
    soot_vec3 origin;
    bool reversed_depth;
    soot_vec3 sun, sun_light, ambient_light;
    int lamp_count;
} soot_draw_def;

int soot_create(const void *def, void **world);
const char *soot_last_error(const void *world);
int soot_load(void *world, const soot_asset_def *def, uint64_t *asset);
int soot_get_layer(const void *world, uint64_t asset, int layer, soot_layer_info *info);
int soot_set(void *world, uint64_t owner, const char *path, const char *value);
int soot_play(void *world, uint64_t asset, const soot_play_def *def, uint64_t *effect);
int soot_move(void *world, uint64_t id, soot_pose pose);
int soot_advance(void *world, double seconds, int max_steps);
int soot_renderer_create(const soot_renderer_def *def, void **renderer);
const char *soot_renderer_error(const void *renderer);
int soot_render(void *renderer, const void *world, const soot_draw_def *def);
void *SDL_GL_GetProcAddress(const char *name);
]])

local core, render = ffi.load("sootlight"), ffi.load("sootlight_render")
local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C

local sootlight = { pixels_per_metre = 100 }
local world, renderer = ffi.new("void *[1]"), ffi.new("void *[1]")

local function check(result)
    assert(result == 0, ffi.string(core.soot_last_error(world[0])))
end

local function check_drawing(result)
    assert(result == 0, ffi.string(render.soot_renderer_error(renderer[0])))
end

local function sized(kind, fields)
    local made = ffi.new(kind, fields or {})
    made.size = ffi.sizeof(kind)
    return made
end

local function pose_at(x, y)
    return { position = { x / sootlight.pixels_per_metre, -y / sootlight.pixels_per_metre, 0 } }
end

function sootlight.start()
    check(core.soot_create(nil, world))
    local def = sized("soot_renderer_def", { get_function = sdl.SDL_GL_GetProcAddress })
    check_drawing(render.soot_renderer_create(def, renderer))
end

function sootlight.load(name, text)
    local asset = ffi.new("uint64_t[1]")
    check(core.soot_load(world[0], sized("soot_asset_def", { text = text, length = #text, name = name }), asset))
    return asset[0]
end

function sootlight.set_in_each_layer(asset, key, value)
    local layer, index = sized("soot_layer_info"), 0
    while core.soot_get_layer(world[0], asset, index, layer) == 0 do
        check(core.soot_set(world[0], asset, ffi.string(layer.name) .. "." .. key, value))
        index = index + 1
    end
end

function sootlight.play(asset, x, y, scale)
    local effect = ffi.new("uint64_t[1]")
    check(core.soot_play(world[0], asset, sized("soot_play_def", { pose = pose_at(x, y), scale = scale }), effect))
    return effect[0]
end

function sootlight.move(effect, x, y)
    check(core.soot_move(world[0], effect, pose_at(x, y)))
end

function sootlight.update(seconds)
    check(core.soot_advance(world[0], seconds, 8))
end

-- Over what has been drawn on the screen so far.
function sootlight.draw()
    local width, height = love.graphics.getDimensions()
    local across, up = 2 * sootlight.pixels_per_metre / width, 2 * sootlight.pixels_per_metre / height
    love.graphics.flushBatch()
    check_drawing(render.soot_render(renderer[0], world[0], sized("soot_draw_def", {
        view = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 },
        projection = { across, 0, 0, 0, 0, up, 0, 0, 0, 0, -0.01, 0, -1, 1, 0, 1 },
        sun = { -0.7, 0.5, 0.5 },
        sun_light = { 0.5, 0.42, 0.35 },
        ambient_light = { 0.1, 0.13, 0.2 },
    })))
end

return sootlight
