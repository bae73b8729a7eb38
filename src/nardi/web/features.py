"""The routers of every feature. To add a feature's routes or pages, list them here."""

from nardi.web.accounts import pages as account_pages
from nardi.web.accounts import routes as accounts
from nardi.web.admin import complaint_routes, link_routes, settings_routes
from nardi.web.admin import pages as admin_pages
from nardi.web.admin import routes as admin
from nardi.web.analysis import pages as analysis_pages
from nardi.web.analysis import routes as analysis
from nardi.web.analysis import tool_routes
from nardi.web.chat import routes as chat
from nardi.web.coins import routes as coins
from nardi.web.learn import pages as learn_pages
from nardi.web.learn import reference_pages
from nardi.web.learn import routes as learn
from nardi.web.live import pages as live_pages
from nardi.web.live import routes as live
from nardi.web.lobby import routes as lobby
from nardi.web.matches import pages as match_pages
from nardi.web.matches import routes as matches
from nardi.web.matchmaking import pages as matchmaking_pages
from nardi.web.matchmaking import routes as matchmaking
from nardi.web.members import claim_routes, result_routes
from nardi.web.members import pages as member_pages
from nardi.web.members import routes as members
from nardi.web.notebook import export_routes, puzzle_routes, search_routes, share_routes
from nardi.web.notebook import pages as notebook_pages
from nardi.web.notebook import routes as notebook
from nardi.web.personal_data import routes as personal_data
from nardi.web.profiles import pages as profile_pages
from nardi.web.profiles import routes as profiles
from nardi.web.puzzles import pages as puzzle_pages
from nardi.web.puzzles import routes as puzzles
from nardi.web.ratings import pages as rating_pages
from nardi.web.ratings import routes as ratings
from nardi.web.reviews import pages as review_pages
from nardi.web.reviews import routes as reviews
from nardi.web.seasons import pages as season_pages
from nardi.web.seasons import routes as seasons
from nardi.web.site import manifest
from nardi.web.site import routes as site
from nardi.web.tournaments import pages as tournament_pages
from nardi.web.tournaments import routes as tournaments
from nardi.web.transcriptions import pages as transcription_pages
from nardi.web.transcriptions import routes as transcriptions

API_MODULES = (
    live,
    matches,
    chat,
    matchmaking,
    lobby,
    accounts,
    personal_data,
    profiles,
    coins,
    ratings,
    tournaments,
    members,
    claim_routes,
    result_routes,
    seasons,
    admin,
    settings_routes,
    link_routes,
    complaint_routes,
    analysis,
    tool_routes,
    transcriptions,
    reviews,
    puzzles,
    notebook,
    search_routes,
    puzzle_routes,
    export_routes,
    share_routes,
    learn,
    site,
)
"""Each has a `router`, which is served under `/api`."""

PAGE_MODULES = (
    match_pages,
    live_pages,
    matchmaking_pages,
    account_pages,
    profile_pages,
    rating_pages,
    tournament_pages,
    member_pages,
    season_pages,
    admin_pages,
    analysis_pages,
    transcription_pages,
    review_pages,
    puzzle_pages,
    notebook_pages,
    learn_pages,
    reference_pages,
    manifest,
)
"""Each has a `router` of HTML pages. A page holds words and structure, and its script fetches the rest."""
