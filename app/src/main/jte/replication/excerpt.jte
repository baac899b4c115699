@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.screens.Excerpt excerpt
<div class="grid" tabindex="0" role="region" aria-label="Rows">
  <table>
    <thead><tr>@for(String column : excerpt.columns())<th><code>${column}</code></th>@endfor</tr></thead>
    <tbody>
    @for(var row : excerpt.rows())
      <tr>@for(String value : row)<td>@if(value.isEmpty())<span class="null">null</span>@else${value}@endif</td>@endfor</tr>
    @endfor
    </tbody>
  </table>
</div>
<small>${Formats.count(excerpt.rows().size(), "row")}@if(excerpt.cut()) of more@endif, read from the destination just now.</small>
