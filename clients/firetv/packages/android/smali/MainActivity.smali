# Shows the page in a WebView, and passes on the keys that a WebView would keep from it.
# This is Dalvik assembly because Debian 12 has an assembler for it, and no compiler from Java to Dalvik.
.class public final Lcom/rollroom/tv/MainActivity;
.super Landroid/app/Activity;

.field private page:Landroid/webkit/WebView;

.method public constructor <init>()V
    .locals 0
    invoke-direct {p0}, Landroid/app/Activity;-><init>()V
    return-void
.end method

.method protected onCreate(Landroid/os/Bundle;)V
    .locals 3
    invoke-super {p0, p1}, Landroid/app/Activity;->onCreate(Landroid/os/Bundle;)V
    new-instance v0, Landroid/webkit/WebView;
    invoke-direct {v0, p0}, Landroid/webkit/WebView;-><init>(Landroid/content/Context;)V
    iput-object v0, p0, Lcom/rollroom/tv/MainActivity;->page:Landroid/webkit/WebView;

    # The page's own background, so that nothing flashes white.
    const v1, 0xff0d1b24
    invoke-virtual {v0, v1}, Landroid/webkit/WebView;->setBackgroundColor(I)V

    invoke-virtual {v0}, Landroid/webkit/WebView;->getSettings()Landroid/webkit/WebSettings;
    move-result-object v1
    const/4 v2, 1
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setJavaScriptEnabled(Z)V
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setDomStorageEnabled(Z)V
    const/4 v2, 0
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setMediaPlaybackRequiresUserGesture(Z)V
    # The app's assets stay readable.
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setAllowFileAccess(Z)V
    # The page is laid out for one size of text, and has a setting of its own.
    const/16 v2, 100
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setTextZoom(I)V

    new-instance v1, Lcom/rollroom/tv/Bridge;
    invoke-direct {v1, p0, v0}, Lcom/rollroom/tv/Bridge;-><init>(Landroid/app/Activity;Landroid/view/View;)V
    const-string v2, "rollroomAndroid"
    invoke-virtual {v0, v1, v2}, Landroid/webkit/WebView;->addJavascriptInterface(Ljava/lang/Object;Ljava/lang/String;)V

    invoke-virtual {p0, v0}, Landroid/app/Activity;->setContentView(Landroid/view/View;)V
    const-string v1, "file:///android_asset/index.html"
    invoke-virtual {v0, v1}, Landroid/webkit/WebView;->loadUrl(Ljava/lang/String;)V
    invoke-virtual {v0}, Landroid/webkit/WebView;->requestFocus()Z
    return-void
.end method

# A paused WebView's page is hidden: it tells the server so, and makes no sound.
.method protected onPause()V
    .locals 1
    iget-object v0, p0, Lcom/rollroom/tv/MainActivity;->page:Landroid/webkit/WebView;
    invoke-virtual {v0}, Landroid/webkit/WebView;->onPause()V
    invoke-super {p0}, Landroid/app/Activity;->onPause()V
    return-void
.end method

.method protected onResume()V
    .locals 1
    invoke-super {p0}, Landroid/app/Activity;->onResume()V
    iget-object v0, p0, Lcom/rollroom/tv/MainActivity;->page:Landroid/webkit/WebView;
    invoke-virtual {v0}, Landroid/webkit/WebView;->onResume()V
    return-void
.end method

.method protected onDestroy()V
    .locals 1
    iget-object v0, p0, Lcom/rollroom/tv/MainActivity;->page:Landroid/webkit/WebView;
    invoke-virtual {v0}, Landroid/webkit/WebView;->destroy()V
    invoke-super {p0}, Landroid/app/Activity;->onDestroy()V
    return-void
.end method

# The codes are those of src/web/packaged/android.ts.
.method public dispatchKeyEvent(Landroid/view/KeyEvent;)Z
    .locals 1
    invoke-virtual {p1}, Landroid/view/KeyEvent;->getKeyCode()I
    move-result v0
    sparse-switch v0, :keys
    invoke-super {p0, p1}, Landroid/app/Activity;->dispatchKeyEvent(Landroid/view/KeyEvent;)Z
    move-result v0
    return v0

    :ours
    invoke-direct {p0, p1}, Lcom/rollroom/tv/MainActivity;->passOn(Landroid/view/KeyEvent;)V
    const/4 v0, 1
    return v0

    :keys
    .sparse-switch
        4 -> :ours    # BACK
        82 -> :ours   # MENU
        85 -> :ours   # MEDIA_PLAY_PAUSE
        89 -> :ours   # MEDIA_REWIND
        90 -> :ours   # MEDIA_FAST_FORWARD
        126 -> :ours  # MEDIA_PLAY
        127 -> :ours  # MEDIA_PAUSE
    .end sparse-switch
.end method

# Calls rollroomKey(code, action, repeats). If the page's script has not started, Back still leaves.
.method private passOn(Landroid/view/KeyEvent;)V
    .locals 3
    new-instance v0, Ljava/lang/StringBuilder;
    const-string v1, "(window.rollroomKey || function (code) { if (code === 4) rollroomAndroid.exit(); })("
    invoke-direct {v0, v1}, Ljava/lang/StringBuilder;-><init>(Ljava/lang/String;)V
    const-string v2, ","

    invoke-virtual {p1}, Landroid/view/KeyEvent;->getKeyCode()I
    move-result v1
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    invoke-virtual {p1}, Landroid/view/KeyEvent;->getAction()I
    move-result v1
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    invoke-virtual {p1}, Landroid/view/KeyEvent;->getRepeatCount()I
    move-result v1
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    const-string v2, ")"
    invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;

    invoke-virtual {v0}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;
    move-result-object v1
    iget-object v0, p0, Lcom/rollroom/tv/MainActivity;->page:Landroid/webkit/WebView;
    const/4 v2, 0
    invoke-virtual {v0, v1, v2}, Landroid/webkit/WebView;->evaluateJavascript(Ljava/lang/String;Landroid/webkit/ValueCallback;)V
    return-void
.end method
