# What the page may ask of the app, as window.rollroomAndroid. Its calls arrive off the main thread.
.class public final Lcom/rollroom/tv/Bridge;
.super Ljava/lang/Object;
.implements Ljava/lang/Runnable;

.field private final activity:Landroid/app/Activity;
.field private final page:Landroid/view/View;
.field private volatile awake:Z

.method public constructor <init>(Landroid/app/Activity;Landroid/view/View;)V
    .locals 0
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput-object p1, p0, Lcom/rollroom/tv/Bridge;->activity:Landroid/app/Activity;
    iput-object p2, p0, Lcom/rollroom/tv/Bridge;->page:Landroid/view/View;
    return-void
.end method

.method public exit()V
    .locals 1
    .annotation runtime Landroid/webkit/JavascriptInterface;
    .end annotation
    iget-object v0, p0, Lcom/rollroom/tv/Bridge;->activity:Landroid/app/Activity;
    invoke-virtual {v0}, Landroid/app/Activity;->finish()V
    return-void
.end method

.method public keepAwake(Z)V
    .locals 1
    .annotation runtime Landroid/webkit/JavascriptInterface;
    .end annotation
    iput-boolean p1, p0, Lcom/rollroom/tv/Bridge;->awake:Z
    iget-object v0, p0, Lcom/rollroom/tv/Bridge;->activity:Landroid/app/Activity;
    invoke-virtual {v0, p0}, Landroid/app/Activity;->runOnUiThread(Ljava/lang/Runnable;)V
    return-void
.end method

# Applies the last keepAwake, on the main thread. It counts only while the view is in sight.
.method public run()V
    .locals 2
    iget-object v0, p0, Lcom/rollroom/tv/Bridge;->page:Landroid/view/View;
    iget-boolean v1, p0, Lcom/rollroom/tv/Bridge;->awake:Z
    invoke-virtual {v0, v1}, Landroid/view/View;->setKeepScreenOn(Z)V
    return-void
.end method
