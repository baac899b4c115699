@import io.spsync.app.desktop.web.Wording
@param io.spsync.app.desktop.screens.UseScreens.Remarks remarks
<div id="remarks" role="status" data-live>@if(!remarks.warnings().isEmpty())
  <div class="note warn">
    <p><strong>About the file that you downloaded last</strong></p>
    <ul>@for(String warning : remarks.warnings())<li>${Wording.plain(warning)}</li>@endfor</ul>
  </div>
@endif</div>
