from oauth2_provider.oauth2_validators import OAuth2Validator

# By subject: what to put in its tokens, over whatever the provider would have said.
CLAIMS = {}


class Validator(OAuth2Validator):
    def get_id_token_dictionary(self, token, token_handler, request):
        claims, ends = super().get_id_token_dictionary(token, token_handler, request)
        return claims | CLAIMS.get(request.user.username, {}), ends
