-- Carry the fire with the arrow keys, and click for an explosion.
-- Usage: love FOLDER-OF-THIS-FILE [FOLDER with fire.soot and explosion.soot]
local sootlight = require("sootlight")

local GROUND, SPEED = 480, 200 -- Pixels, and pixels a second.
local explosion, fire
local cart_x = 480

local function load_effect(folder, name)
    local file = assert(io.open(folder .. "/" .. name, "rb"))
    local text = file:read("*a")
    file:close()
    return sootlight.load(name, text)
end

function love.load(arguments)
    local folder = arguments[1] or love.filesystem.getSource() .. "/../../assets"
    sootlight.start()
    explosion = load_effect(folder, "explosion.soot")
    sootlight.set_in_each_layer(explosion, "repeat", "never")
    fire = sootlight.play(load_effect(folder, "fire.soot"), cart_x, GROUND - 40)
    love.graphics.setBackgroundColor(0.2, 0.25, 0.34)
end

function love.update(seconds)
    local heading = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
    cart_x = cart_x + heading * SPEED * seconds
    sootlight.move(fire, cart_x, GROUND - 40)
    sootlight.update(seconds)
end

function love.mousepressed(x)
    sootlight.play(explosion, x, GROUND, 0.13)
end

function love.draw()
    sootlight.draw()

    love.graphics.setColor(0.12, 0.13, 0.15)
    love.graphics.rectangle("fill", 0, GROUND, love.graphics.getDimensions())
    love.graphics.rectangle("fill", cart_x - 65, GROUND - 46, 130, 30, 4)
    love.graphics.circle("fill", cart_x - 40, GROUND - 14, 14)
    love.graphics.circle("fill", cart_x + 40, GROUND - 14, 14)
end
