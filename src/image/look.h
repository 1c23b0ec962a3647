// The numbers that give things their look. The shaders and the processor's kernels both read them
// from here. One of several parts goes in a vec3() or in braces.
#ifndef IMAGE_LOOK_H
#define IMAGE_LOOK_H

#define SMALLEST_RADIUS 1.3f // Pixels. Less would twinkle, so it is drawn larger and fainter.
#define OVERREACH 0.003f     // Smoke that lets this share through hides all that is behind it.
#define EMBER 1.0f, 0.27f, 0.04f
#define PLANCK_KELVIN 1438.8f // At 10 um.
#define SIX_WAY_WHITE 0.6f    // The level of smoke in full light.

#define BILLOW_REACH 0.94f // To the sides of the octagon that holds it, in radii.
#define BILLOW_SWELL 0.97f // Its lumps stick out past the ball that it stands for.
#define BILLOW_RELIEF 2.0f
#define BILLOW_FRONT 0.56f // Radii before its middle, where it is thickest.
#define NEUTRAL_OPENNESS 0.45f
#define GROUND_BOUNCE 0.06f, 0.055f, 0.045f // Of the sun's light, up into smoke.
#define FOG_STEPS 6                         // Twice as many with detail.

#define FLAME_REACH 0.88f // To the sides of its octagon, and to the corners as |x| + |y|.
#define FLAME_DIAGONAL 1.25f
#define FLAME_SHEET_WIDTH 0.3f // In the logarithm of the fuel.
#define FLAME_BODY_GLOW 0.06f  // Of the fuel behind the sheet.
#define FLAME_KELVIN_SPREAD 330.0f
#define FLAME_EMISSION 4.6f // Per noise cell of the line of sight.
#define FLAME_ABSORPTION 1.1f
#define FLAME_WARP 0.85f                     // In noise cells.
#define FLAME_DRAWN_OUT 0.52f                // Along the flow.
#define BEFORE_SOOT 0.0f, 0.012f, 0.016f     // The blue of burning gas, against soot's glow.
#define PIECE_SHIFT 0.8192f, 0.671f, 0.5497f // From one piece of noise to the next.

#define HOT_AIR_SQUEEZE 0.55f // It is taller than it is wide.
#define FRONT_STEPS 96        // At most, along a ray.
#define FRONT_BENDING 0.035f  // The light's offset at the rim, as a share of the front's radius.

#define CARD_SPACINGS 2.4f // The width of a card of hair, in wisps.
#define CARD_PICTURES 4.0f
#define CARD_SOLID_ALPHA 0.92f
#define SKIN_INSET 0.96f // The hair that lies on the skin must not be shaded by it.

// The same tile of ground, in metres, at scales that share no factor.
#define FINE_TILE 2.5f
#define BROAD_TILE 47.5f
#define WIDE_TILE 1282.5f
#define DRY_EARTH 0.155f, 0.125f, 0.088f
#define DARK_EARTH 0.085f, 0.08f, 0.05f
#define GREEN_GRASS 0.05f, 0.085f, 0.02f
#define DRY_GRASS 0.11f, 0.115f, 0.035f
#define FRESH_SNOW 0.8f, 0.83f, 0.88f
#define STAR_CELLS 60.0f
#define GLARE_CAP 80.0f // Keeps one very bright pixel from pulsing the whole glare.
#define GAS_SOLID 0.45f, 0.46f, 0.48f
#define GAS_CONTOURS 12.0f

// clang-format off
#define LOOK_CONSTANTS(X) \
    X(SMALLEST_RADIUS) X(OVERREACH) X(EMBER) X(PLANCK_KELVIN) X(SIX_WAY_WHITE) X(BILLOW_REACH) X(BILLOW_SWELL) \
    X(BILLOW_RELIEF) X(BILLOW_FRONT) X(NEUTRAL_OPENNESS) X(GROUND_BOUNCE) X(FOG_STEPS) \
    X(FLAME_REACH) X(FLAME_DIAGONAL) X(FLAME_SHEET_WIDTH) X(FLAME_BODY_GLOW) \
    X(FLAME_KELVIN_SPREAD) X(FLAME_EMISSION) X(FLAME_ABSORPTION) X(FLAME_WARP) X(FLAME_DRAWN_OUT) \
    X(BEFORE_SOOT) X(PIECE_SHIFT) X(HOT_AIR_SQUEEZE) X(FRONT_STEPS) X(FRONT_BENDING) \
    X(CARD_SPACINGS) X(CARD_PICTURES) X(CARD_SOLID_ALPHA) X(SKIN_INSET) X(FINE_TILE) X(BROAD_TILE) \
    X(WIDE_TILE) X(DRY_EARTH) X(DARK_EARTH) X(GREEN_GRASS) X(DRY_GRASS) X(FRESH_SNOW) \
    X(STAR_CELLS) X(GLARE_CAP) X(GAS_SOLID) X(GAS_CONTOURS)
// clang-format on

#endif
