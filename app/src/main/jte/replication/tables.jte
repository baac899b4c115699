@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.desktop.screens.ListScreens
@import io.spsync.app.desktop.web.Paged
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@import java.util.Map
@param Copies.Seen<ListScreens.Tables> seen
!{var found = seen.found(); String id = seen.status().saved().id();}
@template.replication.frame(status = seen.status(), tab = "tables", body = @`
  @template.parts.problem(problem = seen.problem())
  @if(found != null && found.awaitsCatalog())
    <section class="card empty"><h2>The lists are shown after the next run</h2><p>An earlier release made this copy, and did not describe it.</p></section>
  @elseif(found != null)
    <section class="card">
      @if(!found.table().isEmpty())
        <div class="heading"><h2>The sites of <code>${found.table()}</code></h2><a href="tables?id=${id}">All lists</a></div>
      @endif
      @template.parts.paged(paged = found.paged(), page = "tables", fixed = Map.of("id", id, "table", found.table()), noun = "list", body = @`
        @template.parts.table(label = "Lists", body = @`
          <thead><tr><th>List</th><th>State</th><th>Table</th><th class="number">Rows</th><th class="number">Current as of</th></tr></thead>
          <tbody id="lines">
          @for(var group : found.paged().lines())
            !{var list = group.worst();}
            <tr>
              <td class="name"><span data-verbatim>${list.title()}</span>
                @if(list.combined() && found.table().isEmpty())
                  <small><a href="tables?id=${id}&amp;table=${Paged.encoded(list.table())}">${Formats.count(group.lists().size(), "site")}</a>, combined</small>
                @else<small data-verbatim>${list.site()}</small>@endif
                @if(!list.problem().isEmpty())<small>${Wording.plain(list.problem())}</small>@endif
                @for(var frozen : group.frozen().entrySet())
                  !{var part = frozen.getKey();}
                  <small class="frozen"><span class="tag warn">Frozen</span>
                    The @if(part.column() == null)table <code>${part.table()}</code>@else column <code>${part.column()}</code>@endif keeps old values and is no longer updated@if(group.lists().size() > 1), for ${Formats.count(frozen.getValue(), "site")}@endif.
                    @if(part.replacement() != null)Current values are in <code>${part.replacement()}</code>.@endif</small>
                @endfor
              </td>
              <td>@template.replication.listState(group = group)</td>
              <td class="whole">@if(!list.table().isEmpty())<a href="rows?id=${id}&amp;table=${Paged.encoded(list.table())}"><code>${list.table()}</code></a>@endif</td>
              <td class="number">${group.rows()}</td>
              <td class="number muted">${group.lastChecked()}</td>
            </tr>
          @endfor
          </tbody>
        `)
      `)
    </section>
  @endif
`)
