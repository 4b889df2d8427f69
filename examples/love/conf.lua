---@param settings table
function love.conf(settings)
  settings.window.title = "felt320 in LOVE"
  settings.window.width = 960
  settings.window.height = 600
end
