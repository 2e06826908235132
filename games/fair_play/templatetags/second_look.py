from django import template

from games.fair_play.browsers import is_second_look

register = template.Library()


@register.inclusion_tag("fair_play/_second_look.html", takes_context=True)
def second_look_notice(
    context: template.RequestContext, deal_id: int, under_way: bool
) -> dict[str, object]:
    request = context.request
    members_stay_ranked = not is_second_look(request, deal_id, as_member=True)
    return {"request": request, "under_way": under_way, "members_stay_ranked": members_stay_ranked}
