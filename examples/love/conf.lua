function love.conf(settings)
    settings.window.title = "Click for an explosion"
    settings.window.width, settings.window.height = 960, 540
    settings.modules.audio, settings.modules.sound = false, false
end
