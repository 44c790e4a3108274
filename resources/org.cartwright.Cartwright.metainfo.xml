<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.cartwright.Cartwright</id>
  <name>Cartwright</name>
  <summary>Make retro console games in C</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Write a game in C, press F5, and watch a real cartridge image run in the built-in emulator.
      Live panels show the console’s palettes, tiles, sprites and maps while it plays, and the
      exported ROM runs in other emulators.
    </p>
  </description>
  <launchable type="desktop-id">org.cartwright.Cartwright.desktop</launchable>
  <provides>
    <binary>cartwright</binary>
    <binary>cartwright-cli</binary>
    <mediatype>application/x-cartwright-project</mediatype>
    <mediatype>application/x-gameboy-rom</mediatype>
    <mediatype>application/x-gameboy-color-rom</mediatype>
    <mediatype>application/x-nes-rom</mediatype>
    <mediatype>application/x-appletini-disk</mediatype>
    <mediatype>application/vnd.nintendo.snes.rom</mediatype>
    <mediatype>application/x-neo-geo-pocket-color-rom</mediatype>
    <mediatype>application/x-neo-geo-pocket-rom</mediatype>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02" type="development"/>
  </releases>
</component>
