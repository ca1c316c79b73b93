<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="com.rollroom.tv" android:versionCode="1" android:versionName="0.1.0">
  <!-- Level 22 is Fire OS 5. -->
  <uses-sdk android:minSdkVersion="22" android:targetSdkVersion="34"/>
  <uses-permission android:name="android.permission.INTERNET"/>
  <uses-feature android:name="android.software.leanback" android:required="false"/>
  <uses-feature android:name="android.hardware.touchscreen" android:required="false"/>

  <!-- A server at home has no TLS. A backup would copy the player's token to another device. -->
  <application android:label="Rollroom" android:icon="@drawable/icon" android:banner="@drawable/banner"
      android:isGame="true" android:usesCleartextTraffic="true" android:allowBackup="false"
      android:theme="@android:style/Theme.Black.NoTitleBar.Fullscreen">
    <!-- Without configChanges, pairing a gamepad would restart the page in mid-game. -->
    <activity android:name="com.rollroom.tv.MainActivity" android:exported="true"
        android:launchMode="singleTask" android:screenOrientation="landscape"
        android:configChanges="keyboard|keyboardHidden|navigation|orientation|screenSize|smallestScreenSize|screenLayout|uiMode">
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
        <category android:name="android.intent.category.LEANBACK_LAUNCHER"/>
      </intent-filter>
    </activity>
  </application>
</manifest>
