@param String key
@param String name
@param String title
@param boolean copied
<td>
  <input type="hidden" name="columns:${key}" value="${name}">
  <label class="tick"><input type="checkbox" name="column:${key}" value="${name}" checked="${copied}">${title}</label>
</td>
