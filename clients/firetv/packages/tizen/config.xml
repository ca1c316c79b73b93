<?xml version="1.0" encoding="UTF-8"?>
<widget xmlns="http://www.w3.org/ns/widgets" xmlns:tizen="http://tizen.org/ns/widgets"
        id="urn:rollroom:tv" version="0.1.0" viewmodes="maximized">
  <!-- A package's id has exactly ten letters and digits. Tizen 5.5 is that of 2020, with Chromium 69. -->
  <tizen:application id="RollroomTV.Rollroom" package="RollroomTV" required_version="5.5"/>
  <tizen:profile name="tv-samsung"/>
  <name>Rollroom</name>
  <icon src="icon.png"/>
  <content src="index.html"/>
  <feature name="http://tizen.org/feature/screen.size.normal.1080.1920"/>
  <!-- The viewer may enter any server. -->
  <access origin="*" subdomains="true"/>
  <tizen:privilege name="http://tizen.org/privilege/internet"/>
  <tizen:privilege name="http://tizen.org/privilege/tv.inputdevice"/>
  <tizen:setting screen-orientation="landscape" context-menu="disable" background-support="disable" hwkey-event="enable"/>
</widget>
